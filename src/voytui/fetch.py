"""Public texts that voytui can download. Nothing else in the package uses the network."""

import re
from dataclasses import dataclass
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import user_folder
from voytui.version import __version__

_VOYNICH_NU = "https://www.voynich.nu/data/"
_GITENBERG = "https://raw.githubusercontent.com/GITenberg/"
_VOYNICH_LICENCE = "CC0, as reported; please acknowledge and link https://www.voynich.nu"
_GUTENBERG_LICENCE = "Public domain in the USA; the Project Gutenberg licence is in the file"
_PATIENCE_SECONDS = 20
_HTML = re.compile(rb"\W*<(!doctype|\?xml|!--|html|head|body|meta|script|title|form)", re.IGNORECASE)


@dataclass(frozen=True)
class Download:
    file: str
    credit: str
    licence: str
    addresses: tuple[str, ...]
    """Tried in turn."""
    sha256: str

    @property
    def path(self) -> Path:
        return user_folder("data") / "texts" / self.file


def _voynich(address: str, credit: str, sha256: str) -> Download:
    file = address.rpartition("/")[2]
    return Download(
        file, credit, _VOYNICH_LICENCE, (_VOYNICH_NU + address, f"{_VOYNICH_NU}previous/{file}"), sha256
    )


def _book(file: str, credit: str, pinned: str, sha256: str) -> Download:
    return Download(file, f"{credit} (Project Gutenberg)", _GUTENBERG_LICENCE, (_GITENBERG + pinned,), sha256)


CATALOGUE = {
    "voynich": _voynich(
        "IT2a-n.txt",
        "Voynich manuscript, Takahashi's transliteration 2a (the text of Amancio et al.)",
        "7f27a8b0feed8f6de0a99900df6bf912dd1d295c38e5f830bac8b41c3f536fb5",
    ),
    "voynich-zl": _voynich(
        "ZL3b-n.txt",
        "Voynich manuscript, Zandbergen and Landini 3b",
        "bf5b6d4ac1e3a51b1847a9c388318d609020441ccd56984c901c32b09beccafc",
    ),
    "voynich-gc": _voynich(
        "GC2a-n.txt",
        "Voynich manuscript, Glen Claston's v101, 2a",
        "b09570cb6c993bc2d87134d115e60a978650a8a6495483ddbb1f6005a586096f",
    ),
    "voynich-cd": _voynich(
        "CD2a-n.txt",
        "Voynich manuscript, Currier and D'Imperio 2a (partial)",
        "edc18e6de699c50d575925d4f469685ccbbe22c9755b9b8a3b002f83253cbde5",
    ),
    "voynich-lsi": _voynich(
        "beta/LSI_ivtff_0d.txt",
        "Voynich manuscript, Landini and Stolfi's interlinear (beta: licence unconfirmed)",
        "3f3f2af18cde10efe75c582f49b07b651c3397022fcbfa5854fecc424c121afa",
    ),
    "alice": _book(
        "alice.txt",
        "Lewis Carroll, Alice's Adventures in Wonderland",
        "Alice-s-Adventures-in-Wonderland_11/7f18748e114b994d5d9454d5793581bc0b9cf9d7/11-0.txt",
        "49a0b2726606e1290ac03a63978fa1dd1bd38a8d805704d98265f393533ea094",
    ),
    "moby-dick": _book(
        "moby_dick.txt",
        "Herman Melville, Moby Dick",
        "Moby-Dick--Or-The-Whale_2701/bdf1948e6cd00963730971e5624e764a35f238c3/2701-0.txt",
        "baf9b04fcf6e0008f30eaaa6697277751448c1070b20175e0082f28cbb161fd3",
    ),
    "don-quixote": _book(
        "don_quixote_en.txt",
        "Cervantes, Don Quixote, in English",
        "Don-Quixote_996/9d5a482d065513226b76275851de05ff41b7e2f4/996.txt",
        "69ef241e632ef4fba882bde06ad31ecb395d865b11028cc046c4d253f4cf118e",
    ),
    "don-quijote": _book(
        "don_quijote_es.txt",
        "Cervantes, Don Quijote, in Spanish",
        "Don-Quijote_2000/7879f2c1653ec515d125f49b177c3ef7f596bc3f/2000-8.txt",
        "4973737f16b7e8b8972c08e54a95b7bc43b5d93d6738bc08f9256f9c2c68a2ba",
    ),
}


class _WebPage(Exception):
    """A page came in place of the text: every text in the catalogue is plain."""


def fetch(name: str) -> Path:
    """The text's path in the user's data folder. It is downloaded only if it is not there already."""
    download = find(name)
    import pooch
    import requests

    pooch.get_logger().setLevel("ERROR")
    failures = []
    changed = None
    for address in download.addresses:
        try:
            return Path(
                pooch.retrieve(
                    address, download.sha256, download.file, download.path.parent, downloader=_download
                )
            )
        except _WebPage:
            failures.append(
                f"{address} gave a web page in place of the text, as a network's sign-in page does"
            )
        except requests.Timeout:
            failures.append(f"{address} gave no answer in {_PATIENCE_SECONDS} seconds")
        except requests.RequestException as error:
            if (answer := error.response) is None:
                failures.append(f"the connection to {address} failed")
            else:
                failures.append(f"{address} answered HTTP {answer.status_code} ({answer.reason})")
        except OSError as error:
            raise VoytuiError(
                f"Cannot write to {download.path.parent}: {error.strerror or error}. Set VOYTUI_HOME to a "
                "writable folder."
            ) from error
        except ValueError:
            changed = changed or address
    if changed:
        raise VoytuiError(
            f"The publisher has changed {download.file}: its checksum is not the one voytui knows, so it was "
            f"not kept. To use the new version, save {changed} yourself and open that file."
        )
    raise VoytuiError(
        f"Could not download {download.file}: {'; '.join(failures)}. Check your connection in a browser; if "
        f"the address is dead, look for {download.file} on the publisher's site, save it and open that file."
    )


def _download(address: str, draft: str, owner: object) -> None:
    import pooch

    # Some publishers refuse the agent that the library sends by default.
    headers = {"User-Agent": f"voytui/{__version__}"}
    pooch.HTTPDownloader(timeout=_PATIENCE_SECONDS, headers=headers)(address, draft, owner)
    if _HTML.match(Path(draft).read_bytes()):
        raise _WebPage


def find(name: str) -> Download:
    """Return the catalogue's entry with this key, file name or stem, in any case. Refuse any other."""
    for key, download in CATALOGUE.items():
        if name.lower() in (key, download.file.lower(), Path(download.file).stem.lower()):
            return download
    raise VoytuiError(f"There is no text called {name!r}. The names are {', '.join(CATALOGUE)}.")
