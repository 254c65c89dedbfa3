"""Check a reading's words against all of a language's tables, which follows genre less than one does."""

from collections import Counter
from dataclasses import replace

import numpy as np

from voytui.models.keys.search import Candidate, Scope, Searcher
from voytui.models.keys.spelling_model import translated
from voytui.reference.key_tables import UNSPACED
from voytui.reference.letters import MOST_CODES, Letters
from voytui.text.glyphs import SPACE

_WORDS = 100
_MOST_TABLES = 20
_NO_LETTER = MOST_CODES - 1
_BETWEEN = bytes([SPACE])


def with_vocabulary(
    searcher: Searcher, text: Letters, form: int, scope: Scope, found: list[Candidate]
) -> list[Candidate]:
    """The finalists of a language all get the overlap under the key of its first."""
    if form == UNSPACED:
        return found
    overlaps: dict[int, float] = {}
    for each in found:
        language = int(searcher.language[each.table])
        if language not in overlaps:
            tally = Counter(filter(None, translated(text.as_bytes, each.key).split(_BETWEEN)))
            read = Counter(dict(tally.most_common(_WORDS)))
            overlaps[language] = _overlap(searcher, read, each.table, form, scope)
    return [
        replace(each, fit=each.fit._replace(vocabulary=overlaps[int(searcher.language[each.table])]))
        for each in found
    ]


def _overlap(searcher: Searcher, read: Counter[bytes], table: int, form: int, scope: Scope) -> float:
    """`read` is spelt in this table's codes."""
    siblings = searcher.siblings(table, scope, _MOST_TABLES)
    alphabets = searcher.tables.alphabets
    spelt = _BETWEEN.join(read)
    expected = np.zeros(len(read))
    for sibling in siblings:
        matches = alphabets[table, :, None] == alphabets[sibling]
        codes = np.where(matches.any(axis=1), matches.argmax(axis=1), _NO_LETTER)
        known = searcher.words(sibling, form)
        expected += [known.get(word, 0) for word in translated(spelt, codes).split(_BETWEEN)]
    shares = np.array(list(read.values())) / read.total()
    return float(np.sqrt(shares * expected / len(siblings)).sum())
