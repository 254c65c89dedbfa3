"""Structured files that are made of text, and whose markup would be read as words."""

import re
from typing import NamedTuple, NoReturn

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.source import Source


class _Kind(NamedTuple):
    title: str
    line: str
    """A pattern for the start of a line that only this format has."""
    fewest_lines: int
    remedy: str
    least_share: float = 0
    """Of all lines, for a pattern that plain text may also have here and there."""


_PANDOC = "Convert it to plain text first, for example with pandoc -t plain."
_KEEP_TEXT = "Save its lines of text alone as plain text."
_UNTAG = "Take the tags off its words, or convert it to CoNLL-U."
_AS_A_TABLE = "Convert it to JSON or CSV."
_NOT_A_TEXT = "Give a transcription."
_KINDS = (
    _Kind("LaTeX", r"\\(?:documentclass[\[{]|begin\{document\})", 1, _PANDOC),
    _Kind("LaTeX", r"\\(?:(?:begin|end|chapter|(?:sub)*section|input)\*?\{|pstart|pend)", 2, _PANDOC),
    _Kind("ATF (cuneiform)", r"&[PQX]\d{6}|#atf:|#lem:|@(?:tablet|obverse|reverse)\s*$", 2, _KEEP_TEXT),
    _Kind("USFM (scripture)", r"\\(?:id [0-9A-Z]{3}|[cv] \d)", 3, _KEEP_TEXT),
    _Kind("Toolbox (interlinear glosses)", r"\\(?:_sh|ref|tx|mb|ge|ft|lx) ", 3, _KEEP_TEXT),
    _Kind("CHAT (a transcript of speech)", r"@(?:Begin$|Participants:)", 2, _KEEP_TEXT),
    _Kind("subtitles (SRT or WebVTT)", r"[\d:]{5,8}[.,]\d{3} --> \d", 1, _KEEP_TEXT),
    _Kind("a Praat TextGrid", r'File type = "ooTextFile', 1, _KEEP_TEXT),
    _Kind("a bracketed treebank", r"\( ?\((?:S|IP|CP|NP|CODE)\b|\(ROOT\b", 2, _KEEP_TEXT),
    _Kind("MediaWiki markup", r"\{\{[\w ]+(?:\||$)|\[\[(?:Category|File):|\{\| ?class=", 3, _PANDOC),
    _Kind("a mail or saved web page (MIME)", r"MIME-Version: 1|Content-Type: \w+/", 2, _KEEP_TEXT),
    _Kind("PostScript", r"%!PS", 1, "Extract its text first, for example with ps2ascii."),
    _Kind("BibTeX", r"@(?i:article|book|inproceedings|incollection|misc)\{", 1, _NOT_A_TEXT),
    _Kind("RDF (Turtle)", r"@prefix \w*: <", 1, _NOT_A_TEXT),
    _Kind("an SQL dump", r"CREATE TABLE |INSERT INTO ", 2, "Export the table as CSV."),
    _Kind("YAML", r"%YAML |- [a-z_]+: .*\n  [a-z_]+: ", 2, _AS_A_TABLE),
    _Kind(
        "XML or HTML with stray text around it",
        r"[ \t]*+<[\w?/][^<>\n]*+>(?:.*</[\w:]+>)?$",
        5,
        "Delete what stands before its first tag, or after its last.",
        least_share=0.6,
    ),
    _Kind("tagged text (word/TAG)", r"(?:[^\s/_]++[/_][A-Za-z.,:$+-]{1,8}+ ){5}", 2, _UNTAG, least_share=0.5),
    _Kind("reStructuredText", r"\.\. (?:[a-z-]+::|_[\w -]+:)", 2, _PANDOC),
    _Kind(
        "TOML or a settings file", r'[a-z_]\w+ ?= ?(?:".*"|\d+|true|false)$', 3, _AS_A_TABLE, least_share=0.5
    ),
    _Kind("a gettext catalogue", r'msg(?:id|str) "', 4, _KEEP_TEXT),
    _Kind("a script", r"#!/(?:usr|bin)/|(?:var|let|const) \w+ = [\[{]|def \w+\(.*\):$", 1, _KEEP_TEXT),
    _Kind("FASTA", r">\w.*\n[A-Z]{50,}\n[A-Z]+$", 1, "Delete its lines that open with >."),
    _Kind("a Tesseract box file", r"\S{1,4}(?: \d+){4} 0$", 5, _KEEP_TEXT, least_share=0.9),
    _Kind("a Git LFS pointer", r"version https://git-lfs", 1, "Fetch the file itself with git lfs pull."),
)
_SUFFIXES = {".yaml": "YAML", ".yml": "YAML"}


def _kind_of(source: Source) -> _Kind | None:
    head = "\n" + source.body[:HEAD]
    for kind in _KINDS:
        is_named = _SUFFIXES.get(source.suffix) == kind.title and re.search(r"\n[ -]*\w+:\s", head)
        found = len(re.findall(rf"\n(?:{kind.line})", head, re.MULTILINE))
        if is_named or found >= max(kind.fewest_lines, kind.least_share * head.count("\n")):
            return kind
    return None


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return _kind_of(source) is not None


def _refuse(source: Source, _: ReadingOptions) -> NoReturn:
    kind = _kind_of(source)
    assert kind
    raise VoytuiError(f"{source.name} is {kind.title}, which voytui does not read. {kind.remedy}")


READER = Reader("unsupported", _recognises, _refuse)
