"""Known mistakes in `json-mask`: each is a change to a part of `Masker`."""

from beamjudge.problem import (
    LARGE_COST,
    OTHER_MISTAKES,
    SMALL_COST,
    Change,
    Mistake,
    with_result,
    with_steps,
)

from .masking import STOP, Masker, State

WHOLE_TOKEN, STOPPING = "Every character of the token", "When the model may stop"
COMMAS, SHARING = "After a comma", "A fresh state for each token"


def completes_the_value(masker: Masker, state: State, token: str) -> bool:
    after = masker.read(state, token)
    return after is not None and masker.may_stop(after)


def as_far_as_it_fits(masker: Masker, state: State, token: str) -> State:
    for char in token * (not masker.is_stop(token)):
        if (following := masker.step(state, char)) is None:
            break
        state = following
    return state


def with_shared_stack(masker: Masker, state: State, token: str) -> State:
    """The open brackets are shared. Whether a key is being read is not."""
    brackets = as_far_as_it_fits(masker, state, token).stack.rstrip(":")
    return State(state.mode, brackets + ":" * state.stack.endswith(":"))


def after_comma(in_array: str, in_object: str) -> Change:
    return with_steps(
        after_comma=lambda m, stack: State(in_array if stack[-1] == "]" else in_object, stack)
    )


def stopping_in(*modes: str) -> Change:
    return with_steps(may_stop=lambda m, state: not state.stack and state.mode in modes)


def skipping(spaces: str) -> Change:
    def step(masker: Masker, state: State, char: str) -> State | None:
        if char in spaces and state.mode not in ("string", "escape", "minus"):
            return State("ended", state.stack) if state.mode == "digits" else state
        return Masker.step(masker, state, char)

    return with_steps(step=step)


def escaping(allowed: str) -> Change:
    return with_steps(
        in_escape=lambda m, stack, char: State("string", stack) if char in allowed else None
    )


def any_digit(masker: Masker, stack: str, char: str) -> State | None:
    return State("digits", stack) if masker.is_digit(char) else None


def any_closer(masker: Masker, stack: str, char: str) -> State | None:
    return State("ended", stack[:-1]) if char in "]}" else None


def escaped_by_last_character(masker: Masker, stack: str, char: str) -> State | None:
    return State("escape", stack) if char == "\\" else Masker.in_escape(masker, stack, char)


NO_EMPTY_ARRAY = with_steps(in_first_value=lambda m, stack, char: m.in_value(stack, char))
NO_EMPTY_OBJECT = with_steps(in_first_key=lambda m, stack, char: m.in_key(stack, char))
MATCHES_WHEN_EMPTY = with_steps(
    in_first_value=lambda m, stack, char: Masker.closed(m, stack, char) or m.in_value(stack, char),
    in_first_key=lambda m, stack, char: Masker.closed(m, stack, char) or m.in_key(stack, char),
)

MISTAKES = [
    Mistake(
        "first-character-only", "spans", WHOLE_TOKEN,
        "Your code appears to look only at the first character of a token. A token can begin well "
        "and then go wrong, so every character must fit.",
        [with_steps(fits=lambda m, state, token: m.right.fits(state, token[0]))], cost=LARGE_COST,
    ),
    Mistake(
        "state-stays-in-token", "spans", WHOLE_TOKEN,
        "Your code appears to test each character of a token as if it came straight after the "
        "text. Each character changes what may come next, inside a token too.",
        [with_steps(fits=lambda m, state, token: all(m.step(state, char) for char in token))],
        cost=LARGE_COST,
    ),
    Mistake(
        "needs-complete-value", "basics", OTHER_MISTAKES,
        "Your code appears to allow a token only if it completes the value. It is enough that "
        "more text could complete it later.",
        [with_steps(fits=completes_the_value)], cost=LARGE_COST,
    ),
    Mistake(
        "shares-state", "nesting", SHARING,
        "Trying one token appears to change the state that your code uses for the next. The tokens "
        "are alternatives: each must start from the state after `text`, with its own stack.",
        [with_steps(after_trying=with_shared_stack), with_steps(after_trying=as_far_as_it_fits)],
    ),
    Mistake(
        "stops-too-early", "stop", STOPPING,
        "Your code appears to allow the stop token before the value is complete. The value must "
        "have begun and ended, with no string or bracket still open.",
        [with_steps(may_stop=lambda m, state: True),
         with_steps(may_stop=lambda m, state: not state.stack),
         with_steps(may_stop=lambda m, state: state.mode in ("ended", "digits")),
         stopping_in("ended", "digits", "value"), stopping_in("ended", "digits", "minus")],
    ),
    Mistake(
        "stop-token-as-text", "stop", STOPPING,
        "Your code appears to read the stop token as five ordinary characters, which fit inside a "
        "string. It adds no text. It ends the response, so it needs a complete value.",
        [with_steps(is_stop=lambda m, token: False),
         with_steps(may_stop=lambda m, state: m.right.may_stop(state) or m.fits(state, STOP))],
    ),
    Mistake(
        "cannot-stop-after-number", "stop", STOPPING,
        "Your code appears to forbid the stop token after a number that is the whole text. More "
        "digits could follow `12`, but it is already a complete value.",
        [stopping_in("ended"),
         with_steps(may_stop=lambda m, state: m.right.may_stop(state) and m.text[-1] in '"]}')],
        cost=SMALL_COST,
    ),
    Mistake(
        "trailing-comma", "nesting", COMMAS,
        "Your code appears to allow a closing bracket straight after a comma, as in `[1,]`. That "
        "is allowed only straight after the opening bracket.",
        [after_comma("first_value", "first_key"), after_comma("first_value", "key"),
         after_comma("value", "first_key")],
    ),
    Mistake(
        "forbids-empty-brackets", "nesting", COMMAS,
        "Your code appears to forbid `[]` or `{}`. An array or an object may be empty.",
        [NO_EMPTY_ARRAY & NO_EMPTY_OBJECT, NO_EMPTY_ARRAY, NO_EMPTY_OBJECT],
    ),
    Mistake(
        "mismatched-brackets", "nesting", OTHER_MISTAKES,
        "Your code appears to let either kind of bracket close the other, as in `[1}`. Remember "
        "which brackets are open, and not only how many.",
        [with_steps(closed=any_closer), with_steps(closed=any_closer) & MATCHES_WHEN_EMPTY],
    ),
    Mistake(
        "text-after-the-end", "nesting", OTHER_MISTAKES,
        "Your code appears to allow more text after the value has ended, as in `[],`. The whole "
        "text is exactly one value.",
        [with_steps(after_whole_value=lambda m, char: State("value", "") if char == "," else None),
         with_steps(after_whole_value=lambda m, char: m.in_value("", char)),
         with_steps(after_whole_value=lambda m, char: State("ended", ""))],
    ),
    Mistake(
        "value-in-place-of-key", "nesting", OTHER_MISTAKES,
        "Inside an object, your code appears to allow a value where a key must come. Each pair "
        "begins with a string, and a colon must follow that string.",
        [after_comma("value", "value"),
         with_steps(in_key=lambda m, stack, char: m.in_value(stack + ":", char)),
         with_steps(after_key=lambda m, stack, char: (
             m.right.after_key(stack, char) or m.in_ended(stack, char)))],
    ),
    Mistake(
        "skips-character-after-number", "numbers", OTHER_MISTAKES,
        "Your code appears to use up the character that ends a number, without checking it. That "
        "character is not part of the number: read it as you would after any other value.",
        [with_steps(after_number=lambda m, stack, char: State("ended", stack))],
    ),
    Mistake(
        "leading-zero", "numbers", OTHER_MISTAKES,
        "Your code appears to allow a digit after a leading 0, as in `01` or `-01`. If a number's "
        "first digit is 0, that is its only digit.",
        [with_steps(first_digit=any_digit), with_steps(in_minus=any_digit)],
    ),
    Mistake(
        "minus-without-digit", "numbers", OTHER_MISTAKES,
        "Your code appears to allow something other than a digit after a minus sign, as in `[-]`. "
        "A minus sign alone is not a number.",
        [with_steps(in_minus=lambda m, s, char: m.first_digit(s, char) or m.in_ended(s, char)),
         with_steps(in_minus=lambda m, stack, char: m.in_value(stack, char))],
    ),
    Mistake(
        "forbids-minus-zero", "numbers", OTHER_MISTAKES,
        "Your code appears to forbid `-0`. It is a valid number.",
        [with_steps(in_minus=lambda m, s, char: None if char == "0" else m.first_digit(s, char))],
        cost=SMALL_COST,
    ),
    Mistake(
        "ignores-escapes", "strings", OTHER_MISTAKES,
        "Your code appears to treat a backslash as an ordinary character. It begins an escape, so "
        "a quotation mark straight after it does not end the string.",
        [with_steps(after_backslash=lambda m, stack: State("string", stack))],
    ),
    Mistake(
        "escaped-backslash-escapes", "strings", OTHER_MISTAKES,
        "Your code appears to treat every character after a backslash as escaped. Two backslashes "
        "are one finished escape, so a quotation mark after them ends the string.",
        [with_steps(in_escape=escaped_by_last_character),
         with_steps(in_escape=lambda m, s, char: State("escape" if char == "\\" else "string", s))],
    ),
    Mistake(
        "allows-other-escapes", "strings", OTHER_MISTAKES,
        "Your code appears to allow escapes that these rules do not have. Only a quotation mark or "
        "another backslash may follow a backslash.",
        [with_steps(in_escape=lambda m, stack, char: State("string", stack)),
         escaping('"\\/bfnrt'), escaping('"\\/bfnrtu')], cost=SMALL_COST,
    ),
    Mistake(
        "control-characters", "limits", OTHER_MISTAKES,
        "Your code appears to allow the wrong characters inside a string. Exactly those with "
        "`ord(char) < 32`, such as a newline or a tab, are forbidden.",
        [with_steps(is_plain=lambda m, char: True),
         with_steps(is_plain=lambda m, char: char != "\n"),
         with_steps(is_plain=lambda m, char: char.isprintable())], cost=SMALL_COST,
    ),
    Mistake(
        "other-digits", "limits", OTHER_MISTAKES,
        "Your code appears to accept digits other than 0 to 9. `str.isdigit`, and `\\d` in a "
        "regular expression, also accept the digits of other writing systems.",
        [with_steps(is_digit=lambda m, char: char.isdigit()),
         with_steps(is_digit=lambda m, char: char.isdecimal())], cost=SMALL_COST,
    ),
    Mistake(
        "allows-whitespace", "limits", OTHER_MISTAKES,
        "Your code appears to allow whitespace outside strings. Full JSON does, but these rules "
        "do not.",
        [skipping(" \t\n\r"), skipping(" ")], cost=SMALL_COST,
    ),
    Mistake(
        "returns-allowed-tokens", "basics", OTHER_MISTAKES,
        "Your code appears to return the allowed tokens, or their positions. Return a mask: one "
        "`True` or `False` for every token.",
        [with_result(lambda mask, args: [token for token, ok in zip(args.vocab, mask) if ok]),
         with_result(lambda mask, args: [at for at, ok in enumerate(mask) if ok])], cost=SMALL_COST,
    ),
]  # fmt: skip
