"""Rules files: steps and replacements of glyphs, one a line. A key is such a file. Loads no numpy."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import PathLike
from voytui.options import ReadingOptions

Rules = Mapping[str, str]
"""What is written, and what it becomes. `" "` is the word space, and `""` is nothing."""

FORMAT = 2
"""Format 2 adds steps. A file without any is written as format 1, which earlier releases read."""
MAX_BYTES = 2**20
MAX_RULES = 10_000
MAX_STEPS = 20
WORD_START = "<start>"
WORD_END = "<end>"

_SPACE = "<space>"
_NOTHING = "<nothing>"
_VERSION = re.compile(r"# voytui rules (\d{1,6})\b")
# A rule for a sign of this name has an arrow where a step has its own name.
_STEP = re.compile(r"<step>\s+([a-z][a-z-]+)(?:\s+(.*))?")
_ARROW = r"(?:->|=>|→|=)"
# In order of trial, so that any sign can itself be replaced: `= = e`, `= e`, `==e`.
_FORMS = (
    re.compile(rf"(.+?)\s+(?:{_ARROW}|[>:](?=\s))(?:\s+(.*))?"),
    re.compile(r"(\S+)\s+(\S+)"),
    re.compile(rf"(?=\S++$)(\S+?){_ARROW}(\S*)"),
    re.compile(r"(?=\S++$)(\S+?)[>:,](\S+)"),
)
_RULE_FOR_HASH = re.compile(rf"#\S*\s+{_ARROW}(?:\s|$)|#(?:\s+|{_ARROW})[^\s#=-]$")
_REMARK = re.compile(r"\s+#\s+(?!#).*|(?<=\S)\s{2,}#\S.*")


class RulesFile(dict[str, str]):
    """A file's replacements, with the steps that come before them."""

    steps: tuple[str, ...] = ()


def steps_in(rules: Rules | None) -> tuple[str, ...]:
    """Return the steps that were read with these rules, if any."""
    return rules.steps if isinstance(rules, RulesFile) else ()


def parse_rules(written: str, name: str = "the rules") -> RulesFile:
    """Read rules from a string.

    Parameters
    ----------
    written : str
        A rule a line, as `k = t`, `k -> t` or `k t`. `<space>` is the word space, and an empty right side
        is nothing. `<start>qo` and `dy<end>` hold only at a word's edge. `#` opens a remark.
        A line such as `<step> backwards` is a step, and takes no remark.
    name : str
        What messages call the rules.

    Returns
    -------
    dict
        What is written, and what it becomes. Its `steps` go with it to `apply_rules`.

    Examples
    --------
    >>> parse_rules("k = t  # merge the gallows\\nq = <space>\\ny =")
    {'k': 't', 'q': ' ', 'y': ''}
    """
    version = _VERSION.match(written)
    if version and int(version[1]) > FORMAT:
        raise VoytuiError(f"{name} was written by a later voytui. Upgrade to read it.")
    rules = RulesFile()
    for number, line in enumerate(map(str.strip, written.splitlines()), 1):
        if not line or (line[0] == "#" and not _RULE_FOR_HASH.match(line)):
            continue
        if step := _STEP.fullmatch(line):
            rules.steps += (" ".join(filter(None, step.groups())),)
            if len(rules.steps) > MAX_STEPS:
                raise VoytuiError(f"{name} is over the limit of {MAX_STEPS} steps. Keep those that matter.")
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
    # Two blanks mean what more would, and the patterns would try a long run from each of its blanks.
    line = re.sub(r"\s{3,}", "  ", line)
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


def format_rules(rules: Rules, remarks: Iterable[str] = (), steps: Sequence[str] = ()) -> str:
    """Write rules as `parse_rules` reads them.

    Parameters
    ----------
    rules : mapping
        What is written, and what it becomes.
    remarks : iterable of str
        Sentences for the head of the file.
    steps : sequence of str, optional
        What is done to the text first, in order, such as `reverse` or `vigenere lemon`. By default, the
        steps that were read with `rules`.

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
    steps = steps or steps_in(rules)
    head = [f"voytui rules {FORMAT if steps else 1}", *(" ".join(remark.split()) for remark in remarks)]
    lines = [f"# {remark}" for remark in head] + [f"<step> {step}" for step in steps]
    for old, new in rules.items():
        lines.append(f"{old.replace(' ', _SPACE)} = {new.replace(' ', _SPACE) or _NOTHING}")
    return "\n".join([*lines, ""])


def read_rules(path: PathLike) -> RulesFile:
    """Read a rules file, in any encoding that a text may have.

    Parameters
    ----------
    path : str or Path
        A file of rules, as `parse_rules` describes them.

    Returns
    -------
    dict
        What is written, and what it becomes. Its `steps` go with it to `apply_rules`.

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


def rules_of(options: ReadingOptions) -> RulesFile:
    """Those of `--rules`, overruled by those of `--replace`."""
    rules = read_rules(options.rules) if options.rules else RulesFile()
    if options.rules and not (rules or rules.steps):
        raise VoytuiError(f"{Path(options.rules).name} has no rules. Write one a line, such as `k = t`.")
    rules.update(parse_replacements(options.replace or ""))
    return rules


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


def digest_of_rules(rules: Rules, steps: Sequence[str] = ()) -> str:
    """The same for the same steps and replacements, however the replacements were ordered or laid out."""
    written = format_rules(dict(sorted(rules.items())), steps=steps)
    return hashlib.sha256(written.encode(errors="replace")).hexdigest()
