class Streamer:
    def __init__(self):
        self.pending = []
        self.size = 0

    def drain(self):
        text = bytes(self.pending).decode("utf-8", errors="replace")
        self.pending = []
        return text

    def feed(self, byte):
        text = ""
        if not (self.pending and 128 <= byte < 192):
            text = self.drain()
            self.size = 1 if byte < 194 else 2 + (byte >= 224) + (byte >= 240)
        self.pending.append(byte)
        if len(self.pending) == self.size:
            text += self.drain()
        return text


def stream_bytes(tokens):
    streamer = Streamer()
    chunks = ["".join(streamer.feed(byte) for byte in token) for token in tokens]
    return chunks + [streamer.drain()]
