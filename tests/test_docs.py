"""The manual's examples run, and print what it says they do."""

import doctest
import importlib
import inspect
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import pytest

import voytui
from voytui.options import ReadingOptions, RunOptions, flag
from voytui.settings.config import load_settings

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "src").rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "walks.md", "commands.md", "keys.md", "words.md"])
def test_the_commands_run(command, page):
    shutil.copytree(ROOT / "sample_texts", "sample_texts" if page == "README.md" else ".", dirs_exist_ok=True)
    lines = [line for line in "".join(blocks(page, "sh")).splitlines() if line.startswith("voytui")]
    assert lines
    for line in lines:
        words = shlex.split(line, comments=True)[1:]
        assert command(*words).out or Path(words[words.index("-o") + 1]).stat().st_size


def test_the_voynich_study_quotes_what_is_printed(command, corpora):
    shutil.copytree(corpora / "voynich", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    for line, quoted in zip(blocks("voynich.md", "sh"), blocks("voynich.md", "text"), strict=True):
        assert set(quoted.splitlines()) <= set(command(*shlex.split(line)[1:]).out.splitlines())


def test_the_python_examples():
    failed, tried = doctest.testfile(str(PAGES["python.md"]), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_docstrings_examples(module):
    failed, tried = doctest.testmod(importlib.import_module(module))
    assert tried and not failed


@pytest.mark.parametrize(
    "name", [name for name in voytui.__all__ if inspect.isfunction(getattr(voytui, name))]
)
def test_a_public_function_explains_each_parameter_and_has_an_example(name):
    function = getattr(voytui, name)
    explained = inspect.getdoc(function).partition("Parameters\n----------\n")[2]
    names = re.findall(
        r"\w+", " ".join(line.partition(":")[0] for line in explained.splitlines() if line[:1].strip())
    )
    assert set(inspect.signature(function).parameters) <= set(names)
    assert ">>>" in explained


def test_the_example_settings_load(file):
    file(blocks("app.md", "toml")[0], "home/config/settings.toml")
    assert load_settings().defaults == {"shuffles": 20, "uncertain_spaces": "join"}


def test_every_option_is_documented():
    page = PAGES["commands.md"].read_text("utf-8")
    assert all(flag(each.name) in page for each in (*fields(ReadingOptions), *fields(RunOptions)))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", PAGES[page].read_text("utf-8")):
        linked = (PAGES[page].parent / (target or page)).read_text("utf-8")
        headings = [
            re.sub(r"[^\w -]", "", each).lower().replace(" ", "-")
            for each in re.findall(r"(?m)^#+ (.*)", linked)
        ]
        assert not anchor or anchor in headings, (target, anchor)
