"""Where the image of a page is. Nothing here fetches or opens it."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from voytui.arrays import run_starts
from voytui.text.model import Text

_WEB = ("http://", "https://")
_SUFFIXES = (".bmp", ".gif", ".jp2", ".jpeg", ".jpg", ".pdf", ".png", ".tif", ".tiff", ".webp")
"""A system's opener would run a program, so no other kind of file is given to it."""


def image_address(text: Text, line: int, pattern: str | None = None) -> str | None:
    """Return the web address or the absolute path of the image of the page that has this row of `lines`.

    The page's own image comes first, if its file is there. Then comes `pattern`, by default the reading
    option `images`, with the page's name in place of `{page}`. None means that neither gives an image.
    """
    pattern = pattern or text.options.images
    candidates = [str(text.lines["image"][line])] if "image" in text.lines else []
    if pattern and "page" in text.lines and (page := str(text.lines["page"][line])):
        candidates.append(
            pattern.replace("{page}", quote(page, safe="") if is_web_address(pattern) else page)
        )
    for address in candidates:
        if is_web_address(address):
            return address
        with suppress(OSError, RuntimeError):
            path = Path(address).expanduser().absolute()
            if path.suffix.lower() in _SUFFIXES and path.is_file():
                return str(path)
    return None


def page_images(text: Text) -> dict[str, str]:
    """Return, in the text's order, each page that has an image, with its `image_address`."""
    if "page" not in text.lines or not (text.options.images or "image" in text.lines):
        return {}
    pages = text.lines["page"]
    addresses = {str(pages[line]): image_address(text, line) for line in run_starts(pages).tolist()}
    return {page: address for page, address in addresses.items() if address}


def is_web_address(address: str) -> bool:
    """Return whether the address starts with a web scheme, in any case, and so names no local file."""
    return address.lower().startswith(_WEB)
