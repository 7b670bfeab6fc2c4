import copy


class Machine:
    def __init__(self):
        self.mode = "value"
        self.stack = []
        self.is_key = False

    def close(self, ch):
        if self.stack and self.stack[-1] + ch in ("[]", "{}"):
            self.stack.pop()
            self.mode = "after"
            return True
        return False

    def feed(self, ch):
        mode = self.mode
        if mode == "str":
            if ch == "\\":
                self.mode = "esc"
            elif ch == '"':
                self.mode = "colon" if self.is_key else "after"
            return ord(ch) >= 32
        if mode == "esc":
            self.mode = "str"
            return ch in '"\\'
        if mode == "colon":
            self.mode = "value"
            return ch == ":"
        if mode in ("int", "zero", "after"):
            if mode == "int" and "0" <= ch <= "9":
                return True
            if ch == "," and self.stack:
                self.mode = "value" if self.stack[-1] == "[" else "key"
                return True
            return self.close(ch)
        if mode in ("value0", "key0") and self.close(ch):
            return True
        if mode in ("key", "key0"):
            self.mode, self.is_key = "str", True
            return ch == '"'
        if "0" <= ch <= "9":
            self.mode = "zero" if ch == "0" else "int"
        elif mode == "minus":
            return False
        elif ch == "-":
            self.mode = "minus"
        elif ch == '"':
            self.mode, self.is_key = "str", False
        elif ch in "[{":
            self.stack.append(ch)
            self.mode = "value0" if ch == "[" else "key0"
        else:
            return False
        return True


def json_mask(text, vocab):
    base = Machine()
    for ch in text:
        base.feed(ch)
    mask = []
    for token in vocab:
        if token == "<eos>":
            mask.append(not base.stack and base.mode in ("after", "int", "zero"))
            continue
        trial = copy.copy(base)

        mask.append(all(trial.feed(ch) for ch in token))
    return mask
