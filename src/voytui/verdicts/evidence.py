"""Measure a text the way that the reference was measured: same null, enough shuffles, equal length."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from voytui.engine import Measured, measure
from voytui.engine.glyphs import glyph_statistics
from voytui.papers.amancio import Q3_LANGUAGE, Framework, NearLanguage, nearest
from voytui.progress import Progress
from voytui.reference.profile import MOST_WINDOWS, SHUFFLES, Profile, from_feature, profile_of
from voytui.reference.store import Reference, Slice
from voytui.text.model import Text
from voytui.verdicts.wording import plural


@dataclass(frozen=True)
class Judged:
    """What the verdicts that rest on the reference were judged on."""

    tokens: int
    windows: int
    notes: list[str]


@dataclass(frozen=True)
class Evidence:
    measured: Measured
    """As the user asked for it, but without long repeats."""
    reference: Reference
    jobs: int | None
    progress: Progress
    as_read: Text
    """The text with its long repeats, and with its compounds whole."""
    text: Text
    length: int
    profiles: list[Profile]
    """One for the text, or one for each window of a long text."""
    notes: list[str]
    obstacle: str | None = None
    """Why the text cannot be compared with the reference at all."""

    @cached_property
    def samples(self) -> Slice:
        return self.reference.at(self.length)

    @cached_property
    def framework(self) -> Framework:
        return Framework(self.samples)

    def value(self, key: str) -> float:
        """X, or the raw value where there is none; over windows, the median."""
        return float(from_feature(key, np.median([profile.get(key, np.nan) for profile in self.profiles])))

    @property
    def judged(self) -> Judged:
        return Judged(self.length, len(self.profiles), self.notes)

    def compatibility(self, key: str) -> float | None:
        """Amancio et al.'s c."""
        return None if self.obstacle else self.framework.compatibility(key, self.value(key))

    def nearest_in_panel(self) -> list[NearLanguage]:
        """Amancio et al.'s ranking of their languages."""
        if self.obstacle:
            return []
        panel = self.framework.panel
        rows, distances = nearest(panel, {key: self.value(key) for key in Q3_LANGUAGE}, Q3_LANGUAGE)
        return [
            NearLanguage(code, self.reference.language_names[code], distance)
            for code, distance in zip(panel.language[rows].tolist(), distances.tolist(), strict=True)
        ]

    def shortfall(self, shortest: int) -> str | None:
        if self.text.has_words and len(self.text) < shortest:
            return f"the text has {plural(len(self.text), 'word')}, and a reliable answer needs {shortest:,}"
        return None


def gather_evidence(
    measured: Measured, reference: Reference, jobs: int | None, progress: Progress
) -> Evidence:
    """Return the text's profile, measured again or on windows where the reference's were made otherwise."""
    remarks: list[str] = []
    as_read = measured.text.unsplit or measured.text
    text = as_read.without_repeats
    if measured.text.repeated.any():
        remarks.append(
            f"Judged without the {measured.text.repeated.sum():,} words that repeat long passages."
        )
        once = measured.text.without_repeats
        measured = measure(
            once,
            shuffles=measured.shuffles,
            seed=measured.seed,
            null=measured.null,
            jobs=jobs,
            progress=progress,
        )
    longest = reference.lengths[-1]
    evidence = partial(Evidence, measured, reference, jobs, progress, as_read, text)
    notes: list[str] = []
    if obstacle := _obstacle(text, reference):
        return evidence(len(text), [glyph_statistics(text.window(0, longest))], remarks, obstacle)
    if text is not measured.text:
        notes.append("The reference verdicts keep compounds whole, as the reference does.")
    if measured.null != "text":
        notes.append("The reference verdicts keep the whole-text shuffles that they were calibrated on.")
    if measured.shuffles < SHUFFLES:
        notes.append(f"The reference verdicts use the {SHUFFLES} shuffles that they were calibrated on.")
    if not notes and len(text) <= longest:
        return evidence(len(text), [profile_of(measured)], remarks)

    length = len(text) if len(text) <= longest else min(longest, len(text) // 2)
    windows = text.windows(length, MOST_WINDOWS)
    profiles = []
    if len(windows) > 1:
        notes.append(f"Judged on {len(windows)} windows of {length:,} words, spread across the text.")
    for done, window in enumerate(windows):
        progress.report(f"Window {done + 1} of {len(windows)}", done, len(windows))
        alike = measure(window, shuffles=SHUFFLES, seed=measured.seed, jobs=jobs, progress=progress.quiet())
        profiles.append(profile_of(alike))
    return evidence(length, profiles, remarks + notes)


def _obstacle(text: Text, reference: Reference) -> str | None:
    if not text.has_words:
        return f"the text was read as {text.tokenising}, and the reference holds words"
    if len(text) < reference.lengths[0]:
        return (
            f"the text has {plural(len(text), 'word')}, and the reference starts at {reference.lengths[0]:,}"
        )
    if text.options.tokens == "glyphs" and text.format not in ("ivtff", "dotted") and _is_prose(text):
        return "--tokens glyphs kept this prose's capitals and punctuation, and the reference did not"
    return None


def _is_prose(text: Text) -> bool:
    """Do many capitalised words also occur in small letters?"""
    doubles = [word.istitle() and len(word) > 2 and word.lower() in text.index for word in text.vocabulary]
    return bool(text.counts[doubles].sum() > 0.01 * len(text))
