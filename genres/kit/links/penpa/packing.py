"""The layers round a drawing's lines of text: abbreviations, raw DEFLATE and base64."""

import base64
import re
import zlib
from collections.abc import Sequence

from genres.kit.givens.coding.errors import LinkError, damaged

MAX_INFLATED_BYTES = 4 * 2**20

_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface",
    "L": "line", "E": "lineE", "W": "wall", "C": "cage", "N": "number", "1": "numberS",
    "Y": "symbol", "P": "special", "B": "board", "F": "freeline", "2": "freelineE",
    "4": "deletelineE", "T": "thermo", "3": "arrows", "D": "direction", "5": "polygon",
    "0": "squareframe", "6": "killercages", "7": "nobulbthermo", "R": "command_redo",
    "U": "command_undo", "8": "command_replay", "_": "__a",
}  # fmt: skip
_LONG = {"zZ": "z", "zO": "null"} | {f"z{key}": f'"{word}"' for key, word in _WORDS.items()}
_SHORT = {long: short for short, long in _LONG.items()}
_ANY_LONG, _ANY_SHORT = re.compile("|".join(_SHORT)), re.compile("|".join(_LONG))


def pack(lines: Sequence[str]) -> str:
    text = _ANY_LONG.sub(lambda found: _SHORT[found[0]], "\n".join(lines))
    deflated = zlib.compress(text.encode(errors="replace"), level=9, wbits=-15)
    return base64.b64encode(deflated).decode().rstrip("=")


def unpack(packed: str) -> list[str]:
    # A blank is a `+` that passed through a form, or else a wrapped line.
    for blank in ("+", "") if " " in packed else ("",):
        if (text := inflate(packed.replace(" ", blank))) is not None:
            return _ANY_SHORT.sub(lambda found: _LONG[found[0]], text).split("\n", 19)
    raise damaged("its data is cut short or altered")


def inflate(packed: str) -> str | None:
    digits = re.split(r"[^\w+/-]", packed, maxsplit=1, flags=re.ASCII)[0]
    inflater = zlib.decompressobj(wbits=-15)
    try:
        # DEFLATE marks its own end, so stray characters after it do no harm.
        deflated = base64.b64decode(digits + "A" * (len(digits) % 4 == 1) + "==", altchars="-_")
        data = inflater.decompress(deflated, MAX_INFLATED_BYTES + 1)
    except (ValueError, zlib.error):
        return None
    if len(data) > MAX_INFLATED_BYTES:
        raise LinkError(
            f"The link unpacks to more than {MAX_INFLATED_BYTES // 2**20} MB. "
            "In Penpa+, share a link for solving, which leaves out the editing history."
        )
    return data.decode(errors="replace") if inflater.eof else None
