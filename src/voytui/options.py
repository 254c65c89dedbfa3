"""Every option and its default, declared once for Python, the commands and the app. Loads no numpy."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from voytui.errors import VoytuiError

FILTERS = ("currier", "hand", "section", "quire", "pages", "loci")
LISTS = (*FILTERS, "glyph_groups", "column", "transform")
FILE_OPTIONS = ("reference", "rules")
"""Options that name a file, which is an input too."""
TRANSFORMS = {
    "drop-vowels": "leave out the vowels, as an abjad does",
    "sort-letters": "put each word's letters in alphabetical order",
    "reverse": "spell each word backwards",
    "reverse-lines": "read each line from its other end",
    "abbreviate": "write one sign for each common beginning and ending",
    "remove-spaces": "run the words together",
}


def option(help: str, default: Any = None, *, kind: type = str, **more: Any) -> Any:
    """A dataclass field that an interface can present: `choices`, `metavar` and `minimum` may follow."""
    return field(default=default, metadata={"help": help, "kind": kind, **more})


def flag(name: str) -> str:
    """Return an option's name on the command line: `--max-words` for `max_words`."""
    return "--" + name.replace("_", "-")


def check_options(options: Any) -> None:
    """Hold each field of an options dataclass to its declaration."""
    for declared in fields(options):
        value = getattr(options, declared.name)
        rule = declared.metadata
        if value is None and declared.default is None:
            continue
        if "choices" in rule and value not in rule["choices"]:
            wanted = "one of " + ", ".join(rule["choices"])
        elif rule["kind"] is int and not (hasattr(value, "__index__") and value >= rule["minimum"]):
            wanted = f"a whole number from {rule['minimum']}"
        elif rule["kind"] is int and value > rule.get("maximum", value):
            wanted = f"at most {rule['maximum']:,}"
        elif rule["kind"] is not int and not isinstance(value, rule["kind"]):
            wanted = "true or false" if rule["kind"] is bool else "text"
        else:
            if rule["kind"] is int:
                object.__setattr__(options, declared.name, int(value))
            continue
        raise VoytuiError(f"{flag(declared.name)} cannot be {value!r}: it must be {wanted}.")


@dataclass(frozen=True)
class ReadingOptions:
    """How a file becomes words. A list may be a sequence, or one string with commas."""

    max_words: int | None = option("Read only the first N words.", kind=int, minimum=1, metavar="N")
    encoding: str | None = option("The file's encoding. Detected by default.", metavar="NAME")
    column: str | None = option("The columns or keys of a table that hold the text.", metavar="NAME,...")
    tokens: str | None = option(
        "What a word is. Chosen from the text by default.", choices=("prose", "glyphs", "signs", "characters")
    )
    word_gap: str | None = option("What parts words.", metavar="MARK|space|spaces|none")
    sign_gap: str | None = option("What parts signs.", metavar="MARK|space|none")
    sign_width: int | None = option(
        "Cut unbroken rows into signs of N characters.", kind=int, minimum=1, maximum=100, metavar="N"
    )
    letters: str | None = option("The digits and marks that are letters.", metavar="MARKS|none")
    clear_text: str | None = option("What sets clear text apart from cipher.", metavar="[]|words|none")
    labels: int | None = option(
        "How many groups open each line as its label.", kind=int, minimum=0, maximum=100, metavar="N"
    )
    split_compounds: bool = option("Split words at hyphens and apostrophes.", False, kind=bool)
    glyph_groups: str | None = option("Letter groups that count as one glyph.", metavar="eva|ch,sh,...")
    transcriber: str | None = option("Whose reading of an interlinear file.", metavar="H")
    uncertain_spaces: str = option(
        "What an uncertain space (a comma) does.", "split", choices=("split", "join")
    )
    currier: str | None = option("Keep these Currier languages.", metavar="A,B")
    hand: str | None = option("Keep these scribes.", metavar="1,2")
    section: str | None = option("Keep these kinds of illustration.", metavar="H,S")
    quire: str | None = option("Keep these quires, by letter or number.", metavar="M,20")
    pages: str | None = option("Keep these pages and ranges, in this order.", metavar="f1r-f57v")
    loci: str | None = option("Keep these types of locus.", metavar="P,Lz")
    rules: str | None = option("A file of replacements for glyphs, such as a key.", metavar="FILE")
    replace: str | None = option("Replacements for glyphs, without a file.", metavar="k=t,...")
    transform: str | None = option(f"Rewrite the text: {', '.join(TRANSFORMS)}.", metavar="NAME,...")
    images: str | None = option(
        "Where a page's image is, if the file names none.", metavar="https://…/{page}.jpg"
    )

    def __post_init__(self) -> None:
        if isinstance(self.rules, os.PathLike):
            object.__setattr__(self, "rules", os.fspath(self.rules))
        for name in LISTS:
            value = getattr(self, name)
            if value is not None:
                many = isinstance(value, Iterable) and not isinstance(value, str)
                object.__setattr__(self, name, ",".join(map(str, value if many else [value])) or None)
        check_options(self)
        if self.images and "{page}" not in self.images:
            raise VoytuiError(
                "--images needs {page} where a page's name goes, as in https://example.org/{page}.jpg."
            )
        self._check_plan()
        for name in self.listed("transform"):
            if name not in TRANSFORMS:
                raise VoytuiError(
                    f"--transform cannot be {name!r}: it must be one of {', '.join(TRANSFORMS)}."
                )

    def _check_plan(self) -> None:
        for name in ("word_gap", "sign_gap"):
            gap = getattr(self, name) or ""
            if gap.isspace():
                object.__setattr__(self, name, "space" if gap == " " else "spaces")
            elif gap[1:].isalpha() and gap not in ("space", "spaces", "none"):
                raise VoytuiError(f"{flag(name)} cannot be {gap!r}: give a mark, space, spaces or none.")
        if self.sign_width and self.tokens not in (None, "signs"):
            raise VoytuiError(f"--sign-width makes signs, not {self.tokens}. Leave out --tokens.")
        if self.sign_gap not in (None, "none") and self.tokens == "prose":
            raise VoytuiError("--sign-gap makes glyphs or signs, not prose. Leave out --tokens.")
        pairs = set((self.clear_text or "").split()) - {"words", "tags", "none"}
        if any(len(pair) % 2 or pair.isalnum() for pair in pairs):
            raise VoytuiError("--clear-text takes pairs of brackets, such as [] or <<>>, or words, or none.")

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "ReadingOptions":
        known = [declared.name for declared in fields(cls)]
        if unknown := set(given) - set(known):
            raise VoytuiError(f"Unknown option {min(unknown)}. Reading options are {', '.join(known)}.")
        return cls(**given)

    def listed(self, name: str) -> list[str]:
        return [item.strip() for item in (getattr(self, name) or "").split(",") if item.strip()]


PART_KINDS = ("currier", "hand", "section", "quire", "bifolio", "locus")


@dataclass(frozen=True)
class RunOptions:
    shuffles: int = option(
        "Shuffled copies to compare with.", 10, kind=int, minimum=1, maximum=100_000, metavar="N"
    )
    seed: int = option("Seed of every random choice.", 0, kind=int, minimum=0, metavar="S")
    null: str = option(
        "Shuffle only within these units.", "text", choices=("text", "section", "page", "line")
    )
    jobs: int | None = option("Cores to use. All by default.", kind=int, minimum=1, maximum=1024, metavar="N")
    reference: str | None = option("A reference made by `voytui reference build`.", metavar="PATH")
    power_law_p: bool = option("Test both power laws on 1,000 synthetic sets.", False, kind=bool)

    def __post_init__(self) -> None:
        check_options(self)
