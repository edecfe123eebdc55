"""lz-string's base64 form. No library caps what it unpacks, which can be the square of its input.

Text is UTF-16 units, as JavaScript has it. Each code is a number, low bit first: 0 and 1 bring a
unit of 8 or 16 bits, 2 ends the data, and the rest name the entries of a growing table.
"""

import string
from collections.abc import Iterator

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {digit: f"{value:06b}" for value, digit in enumerate(_DIGITS)}
_END = 2


def decompress(packed: str, most: int) -> str:
    """Raises ValueError if it is damaged, and OverflowError past `most` bytes."""
    bits, at = "".join(_BITS.get(digit, "!") for digit in packed), 0

    def number(width: int) -> int:
        nonlocal at
        if (at := at + width) > len(bits):
            raise ValueError("cut short")
        return int(bits[at - width : at][::-1], 2)

    table, text, last = [b""] * (_END + 1), bytearray(), b""
    while (code := number(len(table).bit_length())) != _END:
        if code < _END:
            table.append(entry := number(8 << code).to_bytes(2))
        elif code < len(table):
            entry = table[code]
        elif code == len(table) and last:
            entry = last + last[:2]
        else:
            raise ValueError("no such entry")
        if last:
            table.append(last + entry[:2])
        text += (last := entry)
        if len(text) > most:
            raise OverflowError
    return text.decode("utf-16-be", errors="replace")


def compress(text: str) -> str:
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in _codes(text))
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_DIGITS[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def _codes(text: str) -> Iterator[tuple[int, int]]:
    """Each number, with its width."""
    data, at, last = text.encode("utf-16-be", errors="surrogatepass"), 0, b""
    table: dict[bytes, int] = {}
    while at < len(data):
        end, width = at + 2, (len(table) + _END + 1).bit_length()
        if is_new := (unit := data[at:end]) not in table:
            wide = int(unit[0] > 0)
            yield from ((wide, width), (int.from_bytes(unit), 8 << wide))
            table[unit] = len(table) + _END + 1
        if last:
            table[last + unit] = len(table) + _END + 1
        if not is_new:
            while end < len(data) and data[at : end + 2] in table:
                end += 2
            yield table[data[at:end]], width
        at, last = end, data[at:end]
    yield _END, (len(table) + _END + 1).bit_length()
