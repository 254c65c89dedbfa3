"""Rules files: replacements of glyphs, one a line. A key is such a file. Loads no numpy."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions

Rules = Mapping[str, str]
"""What is written, and what it becomes. `" "` is the word space, and `""` is nothing."""

FORMAT = 1
MAX_BYTES = 2**20
MAX_RULES = 10_000
WORD_START = "<start>"
WORD_END = "<end>"

_SPACE = "<space>"
_NOTHING = "<nothing>"
_VERSION = re.compile(r"# voytui rules (\d{1,6})\b")
_ARROW = r"(?:->|=>|→|=)"
# In order of trial, so that any sign can itself be replaced: `= = e`, `= e`, `==e`.
_FORMS = (
    re.compile(rf"(.+?)\s+(?:{_ARROW}|[>:](?=\s))(?:\s+(.*))?"),
    re.compile(r"(\S+)\s+(\S+)"),
    re.compile(rf"(\S+?){_ARROW}(\S*)"),
    re.compile(r"(\S+?)[>:,](\S+)"),
)
_RULE_FOR_HASH = re.compile(rf"#\S*\s+{_ARROW}(?:\s|$)|#(?:\s+|{_ARROW})[^\s#=-]$")
_REMARK = re.compile(r"\s+#\s+(?!#).*|(?<=\S)\s{2,}#\S.*")


def parse_rules(written: str, name: str = "the rules") -> dict[str, str]:
    """Read rules from a string.

    Parameters
    ----------
    written : str
        A rule a line, as `k = t`, `k -> t` or `k t`. `<space>` is the word space, and an empty right side
        is nothing. `<start>qo` and `dy<end>` hold only at a word's edge. `#` opens a remark.
    name : str
        What messages call the rules.

    Returns
    -------
    dict
        What is written, and what it becomes.

    Examples
    --------
    >>> parse_rules("k = t  # merge the gallows\\nq = <space>\\ny =")
    {'k': 't', 'q': ' ', 'y': ''}
    """
    version = _VERSION.match(written)
    if version and int(version[1]) > FORMAT:
        raise VoytuiError(f"{name} was written by a later voytui. Upgrade to read it.")
    rules: dict[str, str] = {}
    for number, line in enumerate(map(str.strip, written.splitlines()), 1):
        if not line or (line[0] == "#" and not _RULE_FOR_HASH.match(line)):
            continue
        rule = _parse_rule(line)
        if not rule:
            raise VoytuiError(f"Line {number} of {name} is not a rule. Write one a line, such as `k = t`.")
        old, new = rule
        if rules.setdefault(old, new) != new:
            raise VoytuiError(f"Line {number} of {name} gives `{old}` a second meaning. Keep one of them.")
    if len(rules) > MAX_RULES:
        raise VoytuiError(f"{name} is over the limit of {MAX_RULES:,} rules. Keep those that matter.")
    return rules


def _parse_rule(line: str) -> tuple[str, str] | None:
    # `k = #` has no remark, and `k = # a remark` replaces k with nothing.
    line = line if re.fullmatch(rf".+\s{_ARROW}\s+#\S*", line) else _REMARK.sub("", line)
    for form in _FORMS:
        if found := form.fullmatch(line):
            old = _meaning(found[1])
            is_glyphs = old not in ("", WORD_START, WORD_END, WORD_START + WORD_END)
            return (old, _meaning(found[2] or "")) if is_glyphs else None
    return None


def _meaning(side: str) -> str:
    if side in ('" "', "' '", '""', "''"):
        return side[1:-1]
    return " ".join(side.split()).replace(_NOTHING, "").replace(_SPACE, " ")


def format_rules(rules: Rules, remarks: Iterable[str] = ()) -> str:
    """Write rules as `parse_rules` reads them.

    Parameters
    ----------
    rules : mapping
        What is written, and what it becomes.
    remarks : iterable of str
        Sentences for the head of the file.

    Returns
    -------
    str
        The content of a rules file.

    Examples
    --------
    >>> print(format_rules({"k": "t", "q": " ", "y": ""}), end="")
    # voytui rules 1
    k = t
    q = <space>
    y = <nothing>
    """
    head = [f"voytui rules {FORMAT}", *(" ".join(remark.split()) for remark in remarks)]
    lines = [f"# {remark}" for remark in head]
    for old, new in rules.items():
        lines.append(f"{old.replace(' ', _SPACE)} = {new.replace(' ', _SPACE) or _NOTHING}")
    return "\n".join([*lines, ""])


def read_rules(path: PathLike) -> dict[str, str]:
    """Read a rules file, in any encoding that a text may have.

    Parameters
    ----------
    path : str or Path
        A file of rules, as `parse_rules` describes them.

    Returns
    -------
    dict
        What is written, and what it becomes.

    Examples
    --------
    >>> _ = Path("merge.txt").write_text("k = t")
    >>> read_rules("merge.txt")
    {'k': 't'}
    """
    from voytui.text.source import read_source

    if str(path) == "-" or Path(path).is_dir():
        raise VoytuiError(f"--rules needs a file, which {path} is not. Save the rules in one.")
    if Path(path).is_file() and Path(path).stat().st_size > MAX_BYTES:
        raise VoytuiError(f"{path} is over the limit of 1 MB for rules. Check that it is the right file.")
    return parse_rules(read_source(path, None).body, Path(path).name)


def rules_of(options: ReadingOptions) -> dict[str, str]:
    """Those of `--rules`, overruled by those of `--replace`."""
    from_file = read_rules(options.rules) if options.rules else {}
    if options.rules and not from_file:
        raise VoytuiError(f"{Path(options.rules).name} has no rules. Write one a line, such as `k = t`.")
    return from_file | parse_replacements(options.replace or "")


def parse_replacements(typed: str) -> dict[str, str]:
    """Rules on one line, with commas between them: `k=t, p=f`."""
    rules: dict[str, str] = {}
    for item in filter(None, map(str.strip, typed.split(","))):
        rule = _parse_rule(item)
        if not rule or any("=" in side and side != "=" for side in rule):
            raise VoytuiError(f"`{item}` is not one rule. Write them with commas between, as in k=t,p=f")
        if rules.setdefault(*rule) != rule[1]:
            raise VoytuiError(f"`{rule[0]}` is given two meanings. Keep one of them.")
    return rules


def digest_of_rules(rules: Rules) -> str:
    """The same for the same replacements, however they were ordered or laid out."""
    return hashlib.sha256(format_rules(dict(sorted(rules.items()))).encode(errors="replace")).hexdigest()
