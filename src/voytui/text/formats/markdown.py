"""Markdown: what the rendered page would show, without front matter, addresses, footnotes and programs."""

import re

from voytui.options import ReadingOptions
from voytui.text.formats.html import read_html
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_MEGABYTES = 10
_SUFFIXES = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].{0,4000}?\n(?:\1|\.\.\.)[ \t]*\n", re.DOTALL
)
# A heading alone proves nothing: in a transcription, `#` opens a comment.
_HEADING = re.compile(r"^#{1,6} \S.*", re.MULTILINE)
_MARKS = (
    re.compile(r"\[[^\[\]\n]{1,200}\]\((?:https?://|[\w./#-]+\.\w{2,4}\))"),
    re.compile(r"^```\w*$", re.MULTILINE),
    re.compile(r"(?<!\S)\*\*\w[^*\n]{1,100}\*\*(?![\w*])"),
    re.compile(r"^\|(?: ?:?-{3,}:? ?\|){2,}$", re.MULTILINE),
)
_MARKS_THAT_TELL = 2
_ADDRESS = re.compile(r"(?<=[\s>(])https?://[^\s<]+")
# Transcriptions are fenced too, but name no language, or one of these.
_PROGRAM = re.compile(r'<code class="language-(?!(?:te?xt|plain|plaintext|eva|ivtff|none)")')


def _recognises(source: Source, _: ReadingOptions) -> bool:
    head = source.body[:HEAD]
    if source.suffix in _SUFFIXES or _FRONT_MATTER.match(head):
        return True
    rest, headings = _HEADING.subn("", head)
    return bool(headings) + sum(bool(mark.search(rest)) for mark in _MARKS) >= _MARKS_THAT_TELL


def _read(source: Source, _: ReadingOptions) -> Transcription:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    front = _FRONT_MATTER.match(source.body)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin, inline=False)
    page = parser.render(source.body[front.end() if front else 0 :])
    page = _PROGRAM.sub('<code class="note ', _ADDRESS.sub("", page))
    return read_html(page, "markdown", source.name)


READER = Reader("Markdown", _recognises, _read, _MEGABYTES, is_wrapper=True)
