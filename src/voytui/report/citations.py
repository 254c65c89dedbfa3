"""The works that a report rests on, for readers and as BibTeX."""

from collections.abc import Sequence
from dataclasses import dataclass

from voytui.display import listed
from voytui.document import Bullets, Listing, Section
from voytui.version import __version__

WHAT_TO_CITE = "What to cite"


@dataclass(frozen=True, kw_only=True)
class Work:
    authors: tuple[str, ...]
    """Each as `Surname, Given names`."""
    year: int
    title: str
    journal: str = ""
    volume: str = ""
    pages: str = ""
    doi: str = ""
    note: str = ""

    @property
    def surnames(self) -> list[str]:
        return [author.partition(",")[0] for author in self.authors]

    def __str__(self) -> str:
        where = f"{self.journal} {self.volume}: {self.pages}" if self.journal else self.note
        doi = f" doi:{self.doi}" if self.doi else ""
        return f"{listed(self.surnames)} ({self.year}). {self.title}. {where}.{doi}"

    def bibtex(self) -> str:
        fields = vars(self) | {"title": f"{{{self.title}}}", "pages": self.pages.replace("–", "--")}
        fields = {"author": " and ".join(fields.pop("authors")), **fields}
        body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        kind = "article" if self.journal else "misc"
        return f"@{kind}{{{self.surnames[0].lower()}{self.year},\n{body}}}\n"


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
WORKS = (AMANCIO, CLAUSET, ESPITIA, HAUER, MONTEMURRO)


def bibtex() -> str:
    software = f"@misc{{voytui,\n  key = {{voytui}},\n  note = {{voytui, version {__version__}}},\n}}\n"
    return "\n".join([software, *(work.bibtex() for work in WORKS)])


def citations(used: Sequence[Work], *, reference: bool, transliteration: bool) -> Section:
    """`reference` says whether the results rest on the reference's texts."""
    works = [f"voytui {__version__}.", *map(str, used)]
    if reference:
        works.append("The reference texts' own credits: voytui reference show --credits.")
    if transliteration:
        works.append("The transliteration's authors, and René Zandbergen's https://www.voynich.nu for IVTFF.")
    return Section(WHAT_TO_CITE, [Bullets(works)])


def bibtex_section() -> Section:
    return Section("BibTeX", [Listing(bibtex())], appendix=True)
