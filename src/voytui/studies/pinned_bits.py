"""What a user's pins do to the bits that a key saves. No search is run."""

from collections.abc import Mapping

from voytui.ciphers.alignment import Alignment
from voytui.ciphers.bits import saving
from voytui.ciphers.key import Key
from voytui.ciphers.library import Library
from voytui.ciphers.models import LanguageModel
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.sample import is_code, signs_of
from voytui.reference.key_tables import SPELT, UNSPACED, VOWELLESS
from voytui.verdicts.language import LanguageVerdict


def can_measure(key: Key) -> bool:
    """Return whether its pins can be measured without a search. An anagram's bits are not its reading's."""
    return key.cipher != "anagram"


def bits_gained(
    found: LanguageVerdict, pins: Mapping[str, str], places: Alignment, library: Library
) -> float:
    """Return the bits saved with these letters, less those saved without them, on the passages that read.

    To mark a sign as a code is to claim less than the key did, so it changes nothing.
    """
    key = found.best
    assert key
    letters = {sign: letter for sign, letter in key.letters.items() if not is_code(letter)}
    pinned = letters | {sign: letter for sign, letter in pins.items() if not is_code(letter)}
    if pinned == letters or not can_measure(key):
        return 0.0
    is_sign = places.codes < places.first_clear
    signs = signs_of(places.signs.take(~places.is_unread[places.opens_token & is_sign]))
    form = VOWELLESS if Writing(VOWELLESS).name in key.writing else SPELT if key.has_spaces else UNSPACED
    tables = [table for table, code in enumerate(library.searcher.codes) if code == key.language]
    fitted = max(tables, key=lambda table: library.credit(table) == found.fitted)
    models: list[LanguageModel] = [library.searcher.model(fitted, form)]
    if key.language in library.modelled and form != VOWELLESS:
        models.append(library.model(key.language, key.has_spaces))

    def bits(values: Mapping[str, str]) -> float:
        # A key that is all in its steps, such as a Vigenère, has no table to pay for until a letter changes.
        is_free = key.steps and all(letter == sign.lower() for sign, letter in values.items())
        by_code = list(map(values.get, signs.glyphs))
        return max(saving(signs, by_code, model, 0 if is_free else None) for model in models)

    return bits(pinned) - bits(letters)
