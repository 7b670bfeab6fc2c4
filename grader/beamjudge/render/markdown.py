"""Markdown for a terminal, with code that is still easy to read when a line does not fit."""

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Markdown
from rich.syntax import Syntax
from rich.text import Text

_MARGIN, _CONTINUATION = 2, 8


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        code = str(self.text).rstrip()
        width = options.max_width - _MARGIN
        for line in Syntax(code, self.lexer_name, theme="ansi_dark").highlight(code).split():
            if len(line) <= width:
                yield Text(" " * _MARGIN) + line
                continue
            # The rest of a long line is indented, so that it does not look like a statement.
            indent = min(len(line) - len(line.plain.lstrip()) + _CONTINUATION, width // 2)
            for number, part in enumerate(line.wrap(console, width - indent)):
                yield Text(" " * (_MARGIN + (indent if number else 0))) + part


class TerminalMarkdown(Markdown):
    elements = {**Markdown.elements, "fence": _Code, "code_block": _Code}  # noqa: RUF012
