"""What a column's name says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

_NAMES = {
    "text": "text txt texte texto testo tekst transcription transcript transliteration inscription "
    "ciphertext cipher content body sentence lines linetext versetext fulltext rawtext paragraphs",
    "word": "word words token tokens form wordform glyphs signs",
    "page": "page folio fol leaf pageid pageno pagenumber pagename folioid seite pagina",
    "paragraph": "par para paragraph paragraphno paragraphnumber",
    "line": "line row ln lineno linenumber linenum lineid zeile ligne verse",
    "label": "id identifier locus ref reference label",
    "hand": "hand scribe",
    "currier": "currier",
    "section": "section",
    "quire": "quire",
    "transcriber": "transcriber",
    "count": "count freq frequency occurrences",
    "remark": "translation english gloss meaning note notes comment comments remarks description title "
    "source url image file filename author date lemma pos",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
PLACES = ("page", "paragraph", "line", "hand", "currier", "section", "quire", "transcriber")
"""The roles that say where a row stands, or whose it is."""
_NUMBERED = re.compile(r"(\D+)(\d{1,4})")
_SHORTEST_SERIES = 3


@lru_cache(maxsize=1024)
def role_of(name: str) -> str | None:
    """One of the keys of `_NAMES`, whatever the case, spacing and path."""
    return _ROLES.get(re.sub(r"[\W_]", "", name.rstrip(".").rpartition(".")[2].casefold()))


def series_in(names: Sequence[str]) -> list[int]:
    """The places of the longest run of names such as `t1`, `t2`, `t3`."""
    runs: list[list[int]] = []
    expected = None
    for place, name in enumerate(names):
        if numbered := _NUMBERED.fullmatch(name):
            if (numbered[1], int(numbered[2])) != expected:
                runs.append([])
            runs[-1].append(place)
        expected = (numbered[1], int(numbered[2]) + 1) if numbered else None
    return max((run for run in runs if len(run) >= _SHORTEST_SERIES), key=len, default=[])
