"""From a file's bytes to its characters."""

import re
import unicodedata

import chardet

from voytui.errors import VoytuiError

# fmt: off
_NEVER_GUESSED = (
    # These change ASCII signs, so that a guess could garble even the letters of a cipher.
    "cp273", "cp424", "cp500", "cp864", "cp875", "cp1026", "cp1140", "hz", "shift_jis_2004", "utf-7",
    # This has several forms of each letter, which normalising would merge.
    "cp1006",
    # Their superset, cp874, reads Thai.
    "iso-8859-11", "tis-620",
)
# fmt: on
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")
_LEAD = 1024
"""So many bytes hold the encoding that XML or HTML declares, or the line before a first accent."""
_NO_LANGUAGE = 0.1
"""chardet's confidence was below this for 99 of 100 random cipher grids, and above it for a line of prose."""
_WINDOWS_BLANKS = (0xA0, 0xAD)
_PRIVATE_USE = 0xF000


def decode(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    """Return the text and the name of its encoding, which chardet detects unless it is given."""
    encoding, confidence = (encoding, 1.0) if encoding else _detect(data, name)
    try:
        body = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise VoytuiError(f"{name} is not {encoding} at byte {error.start:,}. Name its --encoding.") from None
    except (LookupError, ValueError):
        raise VoytuiError(f"Unknown --encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None
    if confidence < _NO_LANGUAGE and len(body) == len(data):
        body = body.translate(_hidden_signs(encoding))
    return body, encoding.lower()


def _hidden_signs(encoding: str) -> dict[int, int]:
    """Private-use characters for the signs that this encoding would make blanks, controls or accents."""
    return {
        ord(character): _PRIVATE_USE + byte
        for byte in range(0x80, 0x100)
        for character in bytes([byte]).decode(encoding, "ignore")
        if unicodedata.category(character)[0] in "CMZ" and byte not in _WINDOWS_BLANKS
    }


def _detect(data: bytes, name: str) -> tuple[str, float]:
    telling = _from_first_accent(data)
    guess = chardet.detect(
        telling,
        max_bytes=len(telling) + 1,
        prefer_superset=not data.isascii(),
        exclude_encodings=_NEVER_GUESSED,
    )
    encoding = guess["encoding"]
    if encoding is None:
        kind = f"binary data ({guess['mime_type']})".removesuffix(" (application/octet-stream)")
        raise VoytuiError(f"{name} is {kind}, not text. If it is text, name its --encoding.")
    if not (encoding.lower().startswith("utf") or data.isascii()):
        _refuse_damaged_utf8(data, name)
    return encoding, guess["confidence"]


def _from_first_accent(data: bytes) -> bytes:
    """chardet weighs only the first 16 kB, so it starts at the line of the first byte that is not ASCII."""
    found = None if data.isascii() else _NOT_ASCII.search(data)
    if not found or found.start() <= _LEAD:
        return data
    start = max(data.rfind(b"\n", 0, found.start()), found.start() - _LEAD)
    declaration = data[:_LEAD] if data.lstrip().startswith(b"<") else b""
    return declaration + data[start:]


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """A legacy encoding would decode it without complaint, and garble every accent."""
    valid = data.decode("utf-8", "ignore")
    size = len(valid.encode())
    if size - len(valid) > len(data) - size:
        line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
        raise VoytuiError(
            f"{name} is mostly UTF-8, but has bytes of another encoding, first on line {line:,}. "
            "Mend them, or name its --encoding."
        )
