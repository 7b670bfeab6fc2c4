"""Parse the whole text by recursive descent, and see whether it runs out before it goes wrong."""


class Parser:
    """Raises EOFError if the text runs out, and ValueError at a wrong character."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, options: str) -> bool:
        found = self.rest != "" and self.rest[0] in options
        self.rest = self.rest[found:]
        return found

    def need(self, options: str) -> None:
        if not self.take(options):
            raise ValueError if self.rest else EOFError

    def value(self) -> None:
        if self.take("["):
            self.items("]")
        elif self.take("{"):
            self.items("}")
        elif self.rest.startswith('"'):
            self.string()
        else:
            self.take("-")
            if not self.take("0"):
                self.need("123456789")
                self.rest = self.rest.lstrip("0123456789")

    def items(self, closer: str) -> None:
        more = not self.rest.startswith(closer)
        while more:
            if closer == "}":
                self.string()
                self.need(":")
            self.value()
            more = self.take(",")
        self.need(closer)

    def string(self) -> None:
        self.need('"')
        while self.rest >= " " and self.rest[0] != '"':
            self.need('"\\' if self.take("\\") else self.rest[0])
        self.need('"')


def kind_of(text: str) -> str:
    parser = Parser(text)
    try:
        parser.value()
    except EOFError:
        return "unfinished"
    except ValueError:
        return "wrong"
    return "wrong" if parser.rest else "complete"


def json_mask(text: str, vocab: list[str]) -> list[bool]:
    return [
        kind_of(text) == "complete" if token == "<eos>" else kind_of(text + token) != "wrong"
        for token in vocab
    ]
