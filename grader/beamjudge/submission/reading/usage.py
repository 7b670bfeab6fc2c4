"""What a function uses of the statements around it, as far as reading them can tell."""

import ast
from collections.abc import Sequence

from .statements import ANY_NAME, Statement, reachable

# Code that uses one of these can reach any global.
_DYNAMIC = {"globals", "eval", "exec", "vars"}


class Usage:
    """For the function that has one of the `graded` names, once `ran` of `everything` have run."""

    def __init__(
        self, ran: Sequence[Statement], graded: set[str], everything: Sequence[Statement]
    ) -> None:
        self._graded = graded
        self.names = reachable(graded, _made_from(ran))
        self._made_from = _made_from(everything) | _made_from(ran)
        self._outside = {n: links for n, links in self._made_from.items() if n not in graded}
        self._imported = {name for each in everything for name in each.imports}
        self._helpers = {
            name: each for each in everything if each.is_definition for name in each.binds - graded
        }

    def reached_by(self, statement: Statement) -> set[str]:
        """The names that the statement reads, itself or through others."""
        return reachable(statement.reads, self._made_from)

    def is_called_by(self, statement: Statement) -> bool:
        return not (statement.is_definition or self.reached_by(statement).isdisjoint(self._graded))

    def changed_by(self, statement: Statement) -> set[str]:
        """The names that the function uses, and that the statement plainly binds or changes."""
        changed = set(statement.binds)
        if statement.runs_code:
            altered = set() if statement.is_definition else set(statement.alters)
            for name in reachable(statement.reads, self._outside) & self._helpers.keys():
                altered |= self._helpers[name].alters
            # `np.save(...)` and `sys.exit()` change nothing that the function gets from them.
            is_a_setting = ".set" in statement.text
            changed |= altered if is_a_setting else altered - self._imported
        return changed & self.names

    def may_depend_on(self, statement: Statement) -> bool:
        """Whether the statement has anything to do with the names that the function uses."""
        if ANY_NAME in statement.binds or self.changed_by(statement):
            return True
        if not statement.runs_code:
            return not self.names.isdisjoint(_DYNAMIC)
        reached = reachable(statement.reads, self._outside) - self._graded
        if not _DYNAMIC.isdisjoint(reached | self.names):
            return True
        return bool((reached & self.names & self._made_from.keys()) - self._imported)

    def _may_set_up_a_module(self, statement: Statement) -> bool:
        """As `sys.path.append(...)` does."""
        is_a_demo = self.is_called_by(statement) or isinstance(statement.node, ast.While)
        return not (statement.is_definition or is_a_demo) and bool(
            statement.alters & self._imported
        )

    def needed(self, statements: Sequence[Statement]) -> list[Statement]:
        """Those that the function may depend on, and those that provide what they use."""
        chosen = {
            each
            for each in statements
            if self.may_depend_on(each) or self._may_set_up_a_module(each) or each.is_future_import
        }
        names = reachable({name for each in chosen for name in each.reads}, self._made_from)
        return [each for each in statements if each in chosen or each.binds & names]


def _made_from(statements: Sequence[Statement]) -> dict[str, set[str]]:
    """For each name, the names that the statements which bind it read."""
    links: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.binds:
            if not statement.runs_code:
                links.pop(name, None)
            links.setdefault(name, set()).update(statement.reads)
    return links
