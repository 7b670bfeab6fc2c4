"""Find the tokens that keep a text valid JSON, by reading one character at a time."""

DIGITS = "0123456789"

# A mode, and a stack of the characters that must still come: "]", "}", or ":" after a key.
# The stack is a string, so trying one token cannot change it for the next.
State = tuple[str, str]


def step(mode: str, stack: str, char: str) -> State | None:
    """The state after one more character, or None if that character cannot come next."""
    if mode == "string":
        if char == '"':
            return "ended", stack
        if char == "\\":
            return "escape", stack
        return ("string", stack) if ord(char) >= 32 else None
    if mode == "escape":
        return ("string", stack) if char in '"\\' else None
    if mode == "digits" and char in DIGITS:
        return "digits", stack

    # A number has no closing character, so the one that ends it is read as after any value.
    if mode in ("ended", "digits"):
        if stack.endswith(char):
            return "value" if char == ":" else "ended", stack[:-1]
        if char == "," and stack.endswith(("]", "}")):
            return "value" if stack[-1] == "]" else "key", stack
        return None

    # A bracket may close straight after it opens, but not after a comma.
    if mode in ("first value", "first key") and char == stack[-1]:
        return "ended", stack[:-1]
    if mode in ("key", "first key"):
        return ("string", stack + ":") if char == '"' else None

    if char in DIGITS:
        # No digit may follow a leading 0, so that number has already ended.
        return "ended" if char == "0" else "digits", stack
    if mode == "minus":
        return None
    starts = {
        "-": ("minus", stack),
        '"': ("string", stack),
        "[": ("first value", stack + "]"),
        "{": ("first key", stack + "}"),
    }
    return starts.get(char)


def read(state: State | None, chars: str) -> State | None:
    for char in chars:
        if state is None:
            break
        state = step(*state, char)
    return state


def json_mask(text: str, vocab: list[str]) -> list[bool]:
    state = read(("value", ""), text)
    is_complete = state in (("ended", ""), ("digits", ""))
    # Every state can still be finished, so a token is allowed if it leads to any state.
    return [is_complete if token == "<eos>" else read(state, token) is not None for token in vocab]
