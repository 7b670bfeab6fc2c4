"""What a function uses of the statements around it, as far as reading them can tell."""

from collections.abc import Sequence

from .statements import ANY_NAME, Statement, reachable

# Code that uses one of these can reach any global.
_DYNAMIC = {"globals", "eval", "exec", "vars"}


class Usage:
    """For the function that has one of the `graded` names, once `statements` have run."""

    def __init__(self, statements: Sequence[Statement], graded: set[str]) -> None:
        self._graded = graded
        # For each name: the names that it is made from, and those that calling it changes.
        self._made_from: dict[str, set[str]] = {}
        self._alters: dict[str, set[str]] = {}
        self._imported: set[str] = set()
        for statement in statements:
            self._imported |= statement.imports
            for name in statement.binds:
                if not statement.runs_code:
                    self._made_from.pop(name, None)
                self._made_from.setdefault(name, set()).update(statement.reads)
                if statement.is_definition and name not in graded:
                    self._alters[name] = statement.alters
        self.names = reachable(graded, self._made_from)
        self._outside = {n: links for n, links in self._made_from.items() if n not in graded}
        self._bound = self._made_from.keys()

    def is_called_by(self, statement: Statement) -> bool:
        reached = reachable(statement.reads, self._made_from)
        return not statement.is_definition and not reached.isdisjoint(self._graded)

    def changed_by(self, statement: Statement) -> set[str]:
        """The names that the function uses, and that the statement plainly binds or changes."""
        changed = set(statement.binds)
        if statement.runs_code:
            altered = set() if statement.is_definition else set(statement.alters)
            for name in reachable(statement.reads, self._outside):
                altered |= self._alters.get(name, set())
            # `np.save(...)` and `sys.exit()` change nothing that the function gets from them.
            changed |= altered - self._imported
        return changed & self.names

    def may_depend_on(self, statement: Statement) -> bool:
        """Whether the statement has anything to do with what the function uses."""
        if ANY_NAME in statement.binds or self.changed_by(statement):
            return True
        if not statement.runs_code:
            return not self.names.isdisjoint(_DYNAMIC)
        reached = reachable(statement.reads, self._outside) - self._graded
        if not _DYNAMIC.isdisjoint(reached | self.names):
            return True
        shared = (reached & self.names & self._bound) - self._imported
        # Such as `sys.path.append(...)` and `torch.set_default_dtype(...)`.
        changes_a_module = not statement.is_definition and statement.alters & self._imported
        return bool(shared or changes_a_module)

    def needed(self, statements: Sequence[Statement]) -> list[Statement]:
        """Those that the function may depend on, and those that provide what they use."""
        chosen = set(filter(self.may_depend_on, statements))
        names = reachable({name for each in chosen for name in each.reads}, self._made_from)
        return [each for each in statements if each in chosen or each.binds & names]
