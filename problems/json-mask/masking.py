"""The mask in named steps: for drawing cases, explaining, and known mistakes."""

from typing import NamedTuple

from beamjudge.problem import Method

STOP = "<eos>"
DIGITS = "0123456789"


class State(NamedTuple):
    mode: str
    # What must still come, innermost last: "]", "}", or ":" after a key.
    stack: str


START = State("value", "")


class Masker(Method):
    """Each mode has a step, `in_<mode>`, which gives the next state or None."""

    def __init__(self, text: str, vocab: list[str]) -> None:
        self.text, self.vocab = text, vocab

    def run(self) -> list[bool]:
        state, mask = self.read(START, self.text), []
        if state is None:
            return [False] * len(self.vocab)
        for token in self.vocab:
            mask.append(self.may_stop(state) if self.is_stop(token) else self.fits(state, token))
            state = self.after_trying(state, token)
        return mask

    def is_stop(self, token: str) -> bool:
        return token == STOP

    def may_stop(self, state: State) -> bool:
        return not state.stack and state.mode in ("ended", "digits")

    def fits(self, state: State, token: str) -> bool:
        return self.read(state, token) is not None

    def after_trying(self, state: State, token: str) -> State:
        return state

    def read(self, state: State, chars: str) -> State | None:
        for char in chars:
            if (following := self.step(state, char)) is None:
                return None
            state = following
        return state

    def step(self, state: State, char: str) -> State | None:
        following: State | None = getattr(self, "in_" + state.mode)(state.stack, char)
        return following

    def in_value(self, stack: str, char: str) -> State | None:
        if char == "[":
            return State("first_value", stack + "]")
        if char == "{":
            return State("first_key", stack + "}")
        if char == '"':
            return State("string", stack)
        return State("minus", stack) if char == "-" else self.first_digit(stack, char)

    def in_key(self, stack: str, char: str) -> State | None:
        return State("string", stack + ":") if char == '"' else None

    def in_first_value(self, stack: str, char: str) -> State | None:
        return self.closed(stack, char) or self.in_value(stack, char)

    def in_first_key(self, stack: str, char: str) -> State | None:
        return self.closed(stack, char) or self.in_key(stack, char)

    def in_minus(self, stack: str, char: str) -> State | None:
        return self.first_digit(stack, char)

    def first_digit(self, stack: str, char: str) -> State | None:
        return State("ended" if char == "0" else "digits", stack) if self.is_digit(char) else None

    def in_digits(self, stack: str, char: str) -> State | None:
        return State("digits", stack) if self.is_digit(char) else self.after_number(stack, char)

    def is_digit(self, char: str) -> bool:
        return char in DIGITS

    def after_number(self, stack: str, char: str) -> State | None:
        return self.in_ended(stack, char)

    def in_string(self, stack: str, char: str) -> State | None:
        if char == '"':
            return State("ended", stack)
        if char == "\\":
            return self.after_backslash(stack)
        return State("string", stack) if self.is_plain(char) else None

    def is_plain(self, char: str) -> bool:
        return char >= " "

    def after_backslash(self, stack: str) -> State | None:
        return State("escape", stack)

    def in_escape(self, stack: str, char: str) -> State | None:
        return State("string", stack) if char in '"\\' else None

    def in_ended(self, stack: str, char: str) -> State | None:
        if not stack:
            return self.after_whole_value(char)
        if stack[-1] == ":":
            return self.after_key(stack[:-1], char)
        return self.after_comma(stack) if char == "," else self.closed(stack, char)

    def after_whole_value(self, char: str) -> State | None:
        return None

    def after_key(self, stack: str, char: str) -> State | None:
        return State("value", stack) if char == ":" else None

    def after_comma(self, stack: str) -> State:
        return State("value" if stack[-1] == "]" else "key", stack)

    def closed(self, stack: str, char: str) -> State | None:
        return State("ended", stack[:-1]) if stack.endswith(char) else None


RIGHT = Masker("", [])


def state_after(text: str) -> State | None:
    return RIGHT.read(START, text)
