"""What the search for a key found, in sentences."""

from dataclasses import dataclass
from functools import cached_property

from voytui.ciphers.bits import MARGIN
from voytui.ciphers.library import Library
from voytui.ciphers.naming.calibration import NAMED_ABOVE
from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.ciphers.passages import share_in
from voytui.ciphers.search import MOST_UNREAD, Found
from voytui.display import listed
from voytui.reference.catalogue import Credit
from voytui.verdicts.key_wording import described
from voytui.verdicts.wording import percent, plural


def one_of(group: str) -> str:
    """Return a group's name as a phrase for one of its languages.

    >>> one_of("Romance"), one_of("Indo-European"), one_of("Uralic")
    ('a Romance language', 'an Indo-European language', 'a Uralic language')
    """
    takes_an = group[0] in "AEIOU" and not group.startswith(("Ur", "Uto", "Ub"))
    return f"{'an' if takes_an else 'a'} {group} language"


def saves(bits: float) -> str:
    """Return a key's bits as a phrase.

    >>> saves(269.4), saves(-66)
    ('saves 269 bits', 'loses 66 bits')
    """
    return f"{'saves' if bits >= 0 else 'loses'} {plural(int(abs(bits)), 'bit')}"


@dataclass(frozen=True)
class KeySummary:
    """What may be named after a search, and how to say it."""

    found: Found
    library: Library
    asked_for: str | None = None
    """The code of the language that the user chose."""
    tests_rules: bool = False
    """Whether the key is the user's rules as they stand."""

    @cached_property
    def languages(self) -> list[tuple[Credit, list[float]]]:
        """Each language's best text, with the probabilities of its language, branch and family."""
        naming = self.found.naming
        if not naming:
            return []
        return list(
            zip(map(self.library.credit, naming.tables.tolist()), naming.probabilities.tolist(), strict=True)
        )

    @cached_property
    def chosen(self) -> tuple[Credit, list[float]] | None:
        """The likeliest language, or the one that was asked for. None unless the key is trusted."""
        wanted = (each for each in self.languages if self.asked_for in (None, each[0].language))
        return next(wanted, None) if self.found.key.trusted else None

    @cached_property
    def rival(self) -> tuple[Credit, list[float]] | None:
        """A language that is likelier than not, other than the one that was asked for."""
        if self.asked_for and self.languages:
            credit, probabilities = self.languages[0]
            if credit.language != self.asked_for and probabilities[LANGUAGE] > NAMED_ABOVE:
                return self.languages[0]
        return None

    @cached_property
    def named(self) -> dict[int, str]:
        """By level: the language's code, and its branch and family, where each is likelier than not."""
        if not self.chosen:
            return {}
        credit, probabilities = self.chosen
        names = {LANGUAGE: credit.language, BRANCH: credit.branch, FAMILY: credit.family}
        is_granted = self.asked_for and not self.rival
        return {
            level: name
            for level, name in names.items()
            if name and (is_granted or probabilities[level] > NAMED_ABOVE)
        }

    @property
    def is_partial(self) -> bool:
        return self.found.key.trusted and self.found.unread > MOST_UNREAD

    @property
    def is_readable(self) -> bool:
        """Whether the whole text reads as it stands."""
        return self.found.key.trusted and not (
            self.found.needs_key or self.is_partial or self.found.is_jumbled
        )

    def _name(self, credit: Credit) -> str:
        return self.library.reference.language_names[credit.language]

    @property
    def _language(self) -> str:
        if LANGUAGE in self.named and self.chosen:
            return self._name(self.chosen[0])
        if not (self.named and self.chosen):
            return "a language that cannot be named"
        return f"{one_of(self.named[min(self.named)])} (likeliest {self._name(self.chosen[0])})"

    @property
    def _finding(self) -> str:
        found = self.found
        subject = "Under the rules as they stand" if self.tests_rules else "Under a key"
        if not found.key.trusted:
            where = found.key.language_name if self.asked_for else "any language"
            if self.tests_rules:
                return f"{subject}, the text does not read as {where}."
            around = " with the letters that were given" if found.key.pins else ""
            return f"No key was found that reads the text as {where}{around}."
        if self.is_partial:
            state = "reads" if found.needs_key else "is readable"
            share = share_in(found.passages, "read" if found.needs_key else "clear")
            opening = f"{subject}, only" if found.needs_key else "Only"
            rest = f"{found.unread:.0%} stays unread"
            return f"{opening} {share:.0%} of the text {state}, as {self._language}; {rest}."
        if found.is_jumbled:
            return f"Its words are {self._language}, but not in the order of prose: transposed, or a list."
        if not found.needs_key:
            return f"The text is already readable, with no key: it is {self._language}."
        return f"{subject} the text reads as {self._language}."

    @property
    def _proof(self) -> str:
        key = self.found.key
        subject = "As a key, that" if self.tests_rules else "This key" if key.trusted else "The best key"
        if key.trusted:
            return f"{subject} {saves(key.bits)}; chance would save none."
        return f"{subject} {saves(key.bits)}, where a real one saves {MARGIN:.0f} or more."

    @property
    def _odds(self) -> str:
        if not self.chosen:
            return ""
        credit, probabilities = self.chosen
        among = f"among {plural(len(self.library.reference.language_names), 'language')}"
        own = percent(probabilities[LANGUAGE])
        if LANGUAGE in self.named:
            return f"That language's probability is {own}, {among}."
        if not self.named:
            return f"The nearest is {self._name(credit)}, whose probability is {own}, {among}."
        level = min(self.named)
        group = f"{percent(probabilities[level])} for {self.named[level]}"
        return f"The probability is {group} and {own} for {self._name(credit)}."

    @property
    def brief(self) -> str:
        """What was found, and how sure it is."""
        is_about_language = self.found.key.trusted and not self.found.needs_key
        return f"{self._finding} {(is_about_language and self._odds) or self._proof}"

    @property
    def whole(self) -> str:
        found = self.found
        key = found.key
        sentences = [self._finding]
        if found.needs_key or not key.trusted:
            sentences.append(self._proof)
        if key.trusted:
            sentences += [self._odds, *self._details()]
        elif self.tests_rules:
            sentences.append(
                "With the same rules, the command voytui key seeks the rest of a key around them."
            )
        else:
            sentences += self._after_failure()
        if self.rival:
            credit, probabilities = self.rival
            sentences.append(
                f"{self._name(credit)} fits better, with probability {percent(probabilities[LANGUAGE])}."
            )
        if self.library.borrowed:
            sentences.append(
                f"The shipped reference gave the {listed(self.library.borrowed)}, which this one lacks."
            )
        return " ".join(filter(None, sentences))

    def _details(self) -> list[str]:
        found = self.found
        key = found.key
        sentences = []
        if found.needs_key and (key.cipher, key.writing) != ("substitution", "as spelt"):
            writing = "" if key.writing == "as spelt" else f", {key.writing}"
            sentences.append(f"The kind of cipher is {key.cipher}{writing}.")
        if found.needs_key and (clear := share_in(found.passages, "clear")):
            sentences.append(f"Clear text is {percent(clear)} of the whole, and is kept as it is.")
        if found.unread and not self.is_partial:
            sentences.append(f"Of the text, {percent(found.unread)} stays unread.")
        if self.chosen:
            sentences.append(f"The reference text that fits best is {described(self.chosen[0])}.")
        return sentences

    def _after_failure(self) -> list[str]:
        found = self.found
        if not found.needs_key:
            nearest = f"They are nearest {found.key.language_name}, which is no identification."
            return [f"No key does better than its own letters. {nearest}"]
        sentences = [f"These kinds of cipher were tried: {listed(found.tried)}."]
        if found.untried and not found.key.pins:
            sentences.append(f"The command voytui key also tries {listed(found.untried)}.")
        if found.diagnosis:
            first = found.diagnosis[0]
            sentences.append(
                f"Its statistics are most like this kind: {first.kind}. {first.why} {first.hint}"
            )
        return sentences
