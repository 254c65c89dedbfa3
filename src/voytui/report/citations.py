"""The works that a report rests on, for readers and as BibTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voytui.display import listed
from voytui.document import Bullets, Section
from voytui.fetch import CATALOGUE
from voytui.studies.records import InputRecord
from voytui.version import __version__

WHAT_TO_CITE = "What to cite"


@dataclass(frozen=True, kw_only=True)
class Work:
    authors: tuple[str, ...]
    """Each as `Surname, Given names`."""
    year: int | None = None
    title: str = ""
    journal: str = ""
    volume: str = ""
    pages: str = ""
    doi: str = ""
    url: str = ""
    note: str = ""

    @property
    def surnames(self) -> list[str]:
        return [author.partition(",")[0] for author in self.authors]

    def __str__(self) -> str:
        who = listed(self.surnames) + (f" ({self.year})" if self.year else "")
        where = f"{self.journal} {self.volume}: {self.pages}" if self.journal else self.note
        address = f"doi:{self.doi}" if self.doi else self.url
        return f"{'. '.join(filter(None, [who, self.title, where]))}. {address}".strip()

    def bibtex(self) -> str:
        """Return its entry, whose key is the first author and the year, as in `amancio2013`."""
        fields = vars(self) | {"title": self.title and f"{{{self.title}}}"}
        fields["pages"] = self.pages.replace("–", "--")
        fields = {"author": " and ".join(fields.pop("authors")), **fields}
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        kind = "article" if self.journal else "misc"
        return f"@{kind}{{{self.surnames[0].lower()}{self.year or ''},\n{body}}}\n"


AMANCIO = Work(
    authors=(
        "Amancio, Diego R.",
        "Altmann, Eduardo G.",
        "Rybski, Diego",
        "Oliveira, Jr., Osvaldo N.",
        "Costa, Luciano da F.",
    ),
    year=2013,
    title="Probing the statistical properties of unknown texts: application to the Voynich manuscript",
    journal="PLoS ONE",
    volume="8",
    pages="e67310",
    doi="10.1371/journal.pone.0067310",
)
CLAUSET = Work(
    authors=("Clauset, A.", "Shalizi, C. R.", "Newman, M. E. J."),
    year=2009,
    title="Power-law distributions in empirical data",
    journal="SIAM Review",
    volume="51",
    pages="661–703",
)
ESPITIA = Work(
    authors=("Espitia, Diego", "Larralde, Hernán"),
    year=2019,
    title="Universal and non-universal text statistics: clustering coefficient for language identification",
    note="Preprint",
)
HAUER = Work(
    authors=("Hauer, Bradley", "Kondrak, Grzegorz"),
    year=2016,
    title="Decoding anagrammed texts written in an unknown language and script",
    journal="Transactions of the Association for Computational Linguistics",
    volume="4",
    pages="75–86",
    doi="10.1162/tacl_a_00084",
)
MONTEMURRO = Work(
    authors=("Montemurro, M. A.", "Zanette, D. H."),
    year=2013,
    title="Keywords and co-occurrence patterns in the Voynich manuscript: an information-theoretic analysis",
    journal="PLoS ONE",
    volume="8",
    pages="e66344",
    doi="10.1371/journal.pone.0066344",
)
GRESHKO = Work(
    authors=("Greshko, Michael A.",),
    year=2025,
    note="Cryptologia. The Naibbe cipher, which voytui's verbose cipher follows",
    doi="10.1080/01611194.2025.2566408",
)
RUGG = Work(authors=("Rugg",), year=2004, note="Cryptologia. The table and grille generator")
TIMM = Work(
    authors=("Timm, Torsten", "Schinner"),
    year=2020,
    note="Cryptologia. The self-citation generator",
    doi="10.1080/01611194.2019.1596999",
)
GENERATORS = {"verbose-cipher": GRESHKO, "grille": RUGG, "self-citation": TIMM}
METHODS = (AMANCIO, CLAUSET, ESPITIA, GRESHKO, HAUER, MONTEMURRO, RUGG, TIMM)
"""What a whole analysis rests on."""

_IVTFF = Work(
    authors=("Zandbergen, René",),
    year=2025,
    note="The IVTFF format. Credit the transliteration's authors too",
    url="https://www.voynich.nu/software/ivtt/IVTFF_format.pdf",
)
_TRANSLITERATORS = {
    "IT": ("Takahashi",),
    "ZL": ("Zandbergen, René", "Landini"),
    "GC": ("Claston, Glen",),
    "CD": ("Currier", "D'Imperio"),
    "LSI": ("Landini", "Stolfi"),
}
_PUBLISHED_NAME = re.compile(r"(IT|ZL|GC|CD)(\d[a-z])[-.]|LSI_")
_TRANSCRIBERS = {
    "C": "Currier",
    "F": "the First Study Group",
    "H": "Takahashi",
    "T": "Tiltman",
    "U": "Stolfi",
    "V": "Grove",
}
"""Those of the interlinear file who read over 500 loci, by their codes."""


def transliteration_works(record: InputRecord) -> list[Work]:
    """Return the credits for an IVTFF file. A published one is known by its checksum or by its name."""
    text = record.text
    if text.format != "ivtff":
        return []
    name = next((each.file for each in CATALOGUE.values() if each.sha256 == record.run.sha256), text.name)
    if not (published := _PUBLISHED_NAME.match(name)):
        return [_IVTFF]
    code, version = published.groups()
    note = f"Transliteration {code} of the Voynich manuscript, version {version}"
    if not code:
        note = "Interlinear archive of Voynich manuscript transcriptions"
        if transcriber := _TRANSCRIBERS.get(text.transcriber or ""):
            note += f", as read by {transcriber}"
    work = Work(authors=_TRANSLITERATORS[code or "LSI"], note=note, url="https://www.voynich.nu")
    return [work, replace(_IVTFF, note="The IVTFF format")]


def bibtex(works: Sequence[Work]) -> str:
    """Return an entry for voytui, and one for each work."""
    software = f"@misc{{voytui,\n  key = {{voytui}},\n  note = {{voytui, version {__version__}}},\n}}\n"
    return "\n".join([software, *(work.bibtex() for work in works)])


def citations(works: Sequence[Work], *, reference: bool) -> Section:
    """Return the list of what to cite. `reference` says whether results rest on the reference's texts."""
    lines = [f"voytui {__version__}.", *dict.fromkeys(map(str, works))]
    if reference:
        lines.append("The reference texts' own credits: voytui reference show --credits.")
    return Section(WHAT_TO_CITE, [Bullets(lines)])
