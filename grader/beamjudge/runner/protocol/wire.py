"""A worker's replies as MessagePack, which holds only plain data and carries floats as they are."""

from typing import Any

import msgpack

from .job import MAX_RESULT_BYTES
from .plain import MAX_INTEGER_BITS, Opaque, plain_dict, simplified

# MessagePack's extension types: it has no opaque value, and no integer of over 64 bits.
_OPAQUE, _LONG = 0, 1


def _packable(value: Any) -> Any:
    value = simplified(value)
    if type(value) is Opaque:
        return msgpack.ExtType(_OPAQUE, value.what.encode(errors="replace"))
    if type(value) is int and value.bit_length() > 63:
        if value.bit_length() > MAX_INTEGER_BITS:
            raise OverflowError("a number too long to print")
        return msgpack.ExtType(_LONG, value.to_bytes(value.bit_length() // 8 + 1, signed=True))
    return value


def _extension(code: int, data: bytes) -> Any:
    if code == _LONG and len(data) <= MAX_INTEGER_BITS // 8 + 1:
        return int.from_bytes(data, signed=True)
    return Opaque(data[:80].decode(errors="replace"))


_packer = msgpack.Packer(default=_packable, unicode_errors="surrogatepass")


def pack(reply: Any) -> bytes:
    """Raises ValueError or OverflowError for a reply that is too deep or too large."""
    data: bytes = _packer.pack(reply)
    if len(data) > MAX_RESULT_BYTES:
        raise OverflowError(f"over {MAX_RESULT_BYTES // 10**6} MB of data")
    return data


def pack_calls(calls: list[bytes]) -> bytes:
    """The reply `["called", [...]]`, from the arguments of each call, which are packed already."""
    header = _packer.pack_array_header
    return b"".join([header(2), pack("called"), header(len(calls)), *calls])


def unpack_value(data: bytes | bytearray) -> Any:
    return msgpack.unpackb(
        data,
        ext_hook=_extension,
        object_pairs_hook=plain_dict,
        strict_map_key=False,
        timestamp=1,  # as a float, not an object
        unicode_errors="surrogatepass",
    )


def unpack(data: bytes | bytearray) -> list[Any]:
    """Raises ValueError unless it is a list that begins with a word."""
    reply = unpack_value(data)
    if type(reply) is not list or not reply or type(reply[0]) is not str:
        raise ValueError("not a reply")
    return reply
