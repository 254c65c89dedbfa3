"""`KeyFinder`: a reference's tables and calibration, put to work on a user's text."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from voytui.arrays import Floats
from voytui.display import listed
from voytui.errors import VoytuiError
from voytui.models.keys import ligatures
from voytui.models.keys.attempt import attempt
from voytui.models.keys.chances import KEY, Calibration, Weighing
from voytui.models.keys.deciding import Choice, decide, obstacle_to, rounds_for
from voytui.models.keys.finishing import best_way_round, entries_of, has_many_signs, needs_no_key
from voytui.models.keys.key import Key
from voytui.models.keys.kinship import FAMILY, LANGUAGE, Kinship
from voytui.models.keys.sample import Sample, checked_pins, sample_of, with_pinned_groups
from voytui.models.keys.search import Candidate, Scope, Searcher
from voytui.models.keys.writing import Writing
from voytui.progress import Progress
from voytui.reference.catalogue import Credit
from voytui.reference.key_tables import KEYS, VOWELLESS, KeyTables
from voytui.reference.letters import FIRST_GLYPH
from voytui.reference.store import Reference, load_reference
from voytui.text.glyphs import glyphs_of
from voytui.text.model import Text

_LONG = 2000
_HOPELESS_OVERLAP = 0.8
"""In a long text, 199 in 200 right keys overlap by 0.85 or more. A further writing under this is dropped."""
_WIDE_SEED_LANGUAGES = 120
_WIDE_STARTS = 3


@dataclass(frozen=True)
class Found:
    """The best that a search found, trusted or not."""

    choice: Choice
    key: Key
    as_it_stands: bool
    """Whether the text fits about as well with no key."""
    usual: Floats
    """Of right keys at this length: the lowest twentieth and the median overlap, of triples and of words."""
    tried: list[Writing]
    groups: dict[str, str]
    """Signs that seem to stand for several letters or none, which the key does not yet read so."""

    @property
    def readable(self) -> bool:
        return self.as_it_stands and (self.choice.trusted or self.choice.names(FAMILY))

    @property
    def writing(self) -> Writing:
        return self.choice.weighing.figures.writing


class KeyFinder:
    def __init__(self, reference: Reference) -> None:
        arrays = reference.parts[KEYS]
        self.reference = reference
        self.tables = KeyTables(arrays)
        self.kinship = Kinship.of(self.tables, reference.credits)
        self.searcher = Searcher(self.tables, self.kinship.groups[LANGUAGE])
        self.borrows_calibration = not Calibration.is_among(arrays)
        self.calibration = Calibration.from_arrays(
            load_reference().parts[KEYS] if self.borrows_calibration else arrays
        )

    def credit(self, table: int) -> Credit:
        return self.reference.credits[int(self.tables.text[table])]

    def language_named(self, name: str) -> str:
        """The code of the language with this code or name."""
        names = self.reference.language_names
        codes = {each.casefold(): code for code, own in names.items() for each in (own, code)}
        codes |= {code.casefold(): code for code in names}
        if name in names:
            return name
        if name.strip().casefold() in codes:
            return codes[name.strip().casefold()]
        near = dict.fromkeys(codes[each] for each in difflib.get_close_matches(name.casefold(), codes))
        hint = f"The nearest are {listed(f'{code} ({names[code]})' for code in near)}. " if near else ""
        raise VoytuiError(
            f"The reference has no language {name!r}. {hint}`voytui reference show` lists them."
        )

    def find(
        self,
        text: Text,
        *,
        language: str | None = None,
        pins: Mapping[str, str] | None = None,
        start: Key | None = None,
        wide: bool = False,
        writings: Sequence[Writing] = (),
        progress: Progress | None = None,
    ) -> Found | str:
        """The best key, or why none could be sought. `writings` replaces the usual order of trial."""
        pins = checked_pins(text, pins or {})
        found = self._find(text, language, pins, start, wide, writings, progress)
        if isinstance(found, str) or not found.groups:
            return found
        again = self._find(text, language, found.groups | pins, found.key, wide, [found.writing], progress)
        if (
            isinstance(again, str)
            or again.choice.best_gain <= found.choice.best_gain
            or not again.key.trusted
        ):
            return found
        entries = [
            replace(each, confidence=ligatures.SURENESS) if each.glyph in found.groups else each
            for each in again.key.entries
        ]
        return replace(again, key=replace(again.key, entries=entries), tried=found.tried)

    def _find(
        self,
        text: Text,
        language: str | None,
        pins: dict[str, str],
        start: Key | None,
        wide: bool,
        writings: Sequence[Writing],
        progress: Progress | None,
    ) -> Found | str:
        text = with_pinned_groups(text, pins)
        sample = sample_of(text, pins)
        if obstacle := obstacle_to(sample.letters):
            return obstacle
        scope = self._scope(sample, language, wide)
        if start:
            scope = replace(scope, start=sample.under(start.letters))
        rounds = [list(writings)] if writings else rounds_for(sample.letters, wide)
        finalists: dict[Writing, list[Candidate]] = {}

        def search(writing: Writing) -> Choice | None:
            if progress:
                progress.report(f"Trying keys {writing.name}", len(finalists), sum(map(len, rounds)))
            letters = writing.undone(sample.letters)
            may_give_up = bool(finalists) and not writing.many and len(letters) >= _LONG
            within = replace(scope, least_overlap=_HOPELESS_OVERLAP) if may_give_up else scope
            finalists[writing], figures = attempt(self.searcher, letters, writing, within)
            weighing = self.calibration.weigh(figures, self.kinship)
            if len(weighing.places) and Choice(weighing, 0).trusted:
                # Whichever language is asked for, the text is then known to be in this writing.
                return Choice(weighing, 0)
            return self._choice_within(weighing, scope)

        choice = decide(rounds, search)
        choice = choice and self._choice_within(choice.weighing, scope)
        if choice is None:
            return "the reference has no table that the search could use"
        writing = choice.weighing.figures.writing
        letters = writing.undone(sample.letters)
        finished = self.searcher.finished(letters, writing, scope, finalists[writing], choice.place)
        model = finished.model
        codes = finished.key
        confidences = self.calibration.glyph.chances(finished.firmness)[:, 1]
        code = self.credit(choice.table).language
        is_many = writing.many and has_many_signs(letters, codes)
        key = Key(
            entries_of(sample, pins, model.letters, codes, confidences),
            language=code,
            language_name=self.reference.language_names[code],
            alphabet=model.letters[FIRST_GLYPH:],
            writing=replace(writing, many=is_many).name,
            probability=choice.chance(KEY),
            trusted=choice.trusted,
            reversal=None,
            glyph_pattern=glyphs_of(text).pattern,
            has_words=text.has_words,
        )
        if writing.backwards:
            key = best_way_round(key, text, model)
        is_turned = writing.backwards or writing.form == VOWELLESS
        as_it_stands = not (pins or is_turned) and needs_no_key(letters, model, codes)
        groups = {}
        if is_many and choice.trusted and not is_turned:
            doubted = finished.free & (confidences < ligatures.DOUBTED_BELOW)
            groups = ligatures.signs_for_groups(letters, codes, doubted, model)
        usual = self.calibration.usual_for(choice.weighing.figures)
        return Found(choice, key, as_it_stands, usual, list(finalists), groups)

    def _choice_within(self, weighing: Weighing, scope: Scope) -> Choice | None:
        languages = self.searcher.language[weighing.figures.tables[weighing.places]].tolist()
        wanted = [rank for rank, each in enumerate(languages) if scope.language in (None, each)]
        return Choice(weighing, wanted[0]) if wanted else None

    def _scope(self, sample: Sample, language: str | None, wide: bool) -> Scope:
        left_out = self.reference.left_out
        usable = np.ones(len(self.tables), bool) if left_out is None else ~left_out[self.tables.text]
        scope = Scope(usable, sample.pins)
        if wide:
            scope = replace(scope, seed_languages=_WIDE_SEED_LANGUAGES, starts=_WIDE_STARTS)
        asked_for = np.zeros(len(self.tables), bool)
        if language:
            asked_for = self.reference.column("language")[self.tables.text] == self.language_named(language)
            scope = replace(scope, language=int(self.searcher.language[asked_for][0]))
        if sample.pins:
            # A table in another script could not keep the pins.
            places = [
                self.tables.names.index(each) for each in sample.pins.values() if each in self.tables.names
            ]
            kept = np.isin(self.tables.alphabets, places).sum(axis=1)
            scope = replace(scope, tables=usable & ((2 * kept >= kept.max()) | asked_for))
        return scope


@lru_cache(maxsize=2)
def key_finder(reference: Reference) -> KeyFinder | None:
    """None for a reference without key tables, as version 0.1.0 stored them."""
    return KeyFinder(reference) if KEYS in reference.parts else None
