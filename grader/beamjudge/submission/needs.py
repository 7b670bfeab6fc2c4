"""Which top-level statements a function needs. Demos, tests and unrelated cells are not run."""

import ast
import builtins
import symtable
from collections.abc import Mapping, Sequence

# Calls into these set something up for the whole program, such as the recursion limit.
_SETTINGS_MODULES = {"sys", "decimal"}
# Code that uses these can reach any global.
_DYNAMIC = {"globals", "eval", "exec", "vars"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAKES_A_CONSTANT = {"float", "int", "log", "tuple"}
_CONTAINERS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, *_DEFINITIONS)


def _may_be_mutable(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", "")) not in _MAKES_A_CONSTANT
    return isinstance(node, _CONTAINERS)


class Statement:
    """A top-level statement, and the globals that it reads and binds."""

    def __init__(self, node: ast.stmt, text: str, label: str) -> None:
        self.node = node
        self.label = label
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        self.imports: set[str] = set()
        # Globals that its functions assign when they are called.
        self.assigns: set[str] = set()
        self.is_definition = isinstance(node, _DEFINITIONS)
        self.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        if "import" in text and any(getattr(part, "name", "") == "*" for part in ast.walk(node)):
            self.binds.add("*")
        self._collect(symtable.symtable(text, label, "exec"), top=True)

    def _collect(self, table: symtable.SymbolTable, top: bool) -> None:
        for symbol in table.get_symbols():
            name = symbol.get_name()
            visible = top or symbol.is_global() or table.get_type() == "class"
            if visible and symbol.is_referenced():
                self.reads.add(name)
            if symbol.is_assigned() or symbol.is_imported():
                if top:
                    self.binds.add(name)
                elif symbol.is_declared_global():
                    self.assigns.add(name)
            if top and symbol.is_imported():
                self.imports.add(name)
        for child in table.get_children():
            self._collect(child, top=False)

    def acts(self) -> bool:
        """Whether running it can do more than bind its names."""
        return bool(getattr(self.node, "decorator_list", not self.is_import))

    def makes_state(self) -> bool:
        """Whether a later statement could change what it binds, as with a list but not a number."""
        if self.is_definition:
            return self.acts() or isinstance(self.node, ast.ClassDef)
        return any(map(_may_be_mutable, ast.walk(self.node)))

    def stores_into(self) -> set[str]:
        """The names in `name.x = ...` and `name[x] = ...`."""
        targets = getattr(self.node, "targets", [])
        roots = (node for target in targets for node in ast.walk(target))
        return {node.id for node in roots if isinstance(node, ast.Name)}

    def imports_settings(self) -> bool:
        modules = {getattr(self.node, "module", None), *self.imports}
        return self.is_import and not _SETTINGS_MODULES.isdisjoint(modules)


def needed(statements: Sequence[Statement], graded: set[str]) -> list[Statement]:
    """The statements that define the `graded` names, or set up something that those use."""
    uses: dict[str, set[str]] = {}
    used_by: dict[str, set[str]] = {}
    for statement in statements:
        for name in statement.binds:
            uses.setdefault(name, set()).update(statement.reads, statement.assigns)
        for name in statement.reads:
            used_by.setdefault(name, set()).update(statement.binds)

    imported = {name for statement in statements for name in statement.imports}
    state = {name for s in statements if s.makes_state() for name in s.binds}
    state.update(*(statement.assigns for statement in statements))
    ambient = (vars(builtins).keys() | {"__file__"}) - uses.keys()
    settings = {name for s in statements if s.imports_settings() for name in s.imports}
    demos = _closure(graded, used_by)

    def sets_up(statement: Statement, names: set[str]) -> bool:
        if statement.stores_into() & names:
            return True
        if statement.reads & demos:
            return False
        if statement.reads <= imported | ambient:
            return not statement.binds and bool(statement.reads & imported & (names | settings))
        return bool(_closure(statement.reads, uses) & names & state)

    names = _closure(graded | {"*"}, uses)
    effects: set[Statement] = set()
    while fresh := [
        statement
        for statement in statements
        if statement.acts() and statement not in effects and not statement.binds & names
        if sets_up(statement, names) or (names & _DYNAMIC and not statement.reads & demos)
    ]:
        effects.update(fresh)
        names = _closure(names.union(*(statement.reads for statement in fresh)), uses)
    if names & _DYNAMIC:
        effects.update(statement for statement in statements if not statement.acts())
    return [s for s in statements if s.binds & names or s in effects]


def _closure(names: set[str], links: Mapping[str, set[str]]) -> set[str]:
    seen = set(names)
    waiting = list(names)
    while waiting:
        fresh = links.get(waiting.pop(), set()) - seen
        seen |= fresh
        waiting += fresh
    return seen
