"""What the view of the key says of it."""

from textual.content import Content

from voytui.ciphers.key import Key, KeyEntry
from voytui.ciphers.passages import share_in
from voytui.ciphers.sample import is_code
from voytui.display import listed
from voytui.studies.decipherment import Decipherment
from voytui.tui.content import plain
from voytui.verdicts.key_summary import saves
from voytui.verdicts.wording import plural

KEY_HELP = (
    "The table gives each sign its letter, and the confidence that it is right if the key is. → and [ sort "
    "it by sign, letter or confidence. The text has each letter under its sign, and ~ marks an unread "
    "passage. Pick a sign in either, by Tab and the arrows or by a click; n and N go to its other places. "
    "/ searches the reading, where spaces count for nothing and ? is any letter.\n\n"
    "Enter asks for the sign's letter, and pins it. It may be several letters, a space, or nothing, and ↑ "
    "and ↓ step through the language's alphabet. p pins a letter as it is, or unpins it. x marks a code of "
    "unknown meaning. C types a crib over the text from the cursor on, or after ↓ takes cribs that occur "
    "anywhere. u undoes any step, or stops a search.\n\n"
    "a searches again, around the pins and cribs. w tries every kind of cipher, and L a language of your "
    "choice. Any language gives some key, so heed the bits: a trusted key saves 10 or more.\n\n"
    "Your work is stored with the text as you go. s saves the key as a file for --rules. The other views "
    "(press d) and exported reports follow the key as you leave it."
)
_MOST_SHARERS = 3
_GOOD, _DOUBTFUL = "bold $text-success", "bold $text-warning"


def standing(state: Decipherment) -> Content:
    """Return in one line what the key is, and how far to trust it."""
    search = state.search
    unread = f"{share_in(search.passages, 'unread'):.0%} unread" if search.is_partial else ""
    if not (key := state.key):
        if state.last_run:
            return plain("The key that you left has to be found again", "bold")
        if state.only_tested_rules:
            return plain("The hypothesis was tested as it stands: no key was sought", "bold")
        if search.readable:
            return plain("The text is already readable, and needs no key", _GOOD)
        if unread:
            return plain(f"Partly readable, and {unread}", _DOUBTFUL)
        return plain("No key is trusted" if search.best else "No key could be sought", "bold")
    trust = plain(f"Partly read, {unread}", _DOUBTFUL) if unread else plain("Trusted", _GOOD)
    if key.pins and not search.trusted:
        trust = plain("Where it reads is not checked: press a", _DOUBTFUL)
    bits = saves(key.bits) + (f" ({state.gained:+,.0f} by you)" if state.gained else "")
    facts = [
        bits if state.is_measured else "measuring…" if state.gained is None else "press a for its bits now",
        plural(len(key.pins), "pin") if key.pins else "",
        f"{key.cipher} into {key.language_name}",
        "on top of the hypothesis" if state.text.original else "",
        plural(len(state.cribs), "crib") if state.cribs else "",
        key.writing.partition(", with many")[0],
    ]
    parts = [trust if key.trusted else plain("NOT TRUSTED", _DOUBTFUL), *map(plain, filter(None, facts))]
    return Content(" · ").join(parts)


def findings(state: Decipherment) -> Content:
    """Return what the last search found and, where no key shows, the diagnosis."""
    search = state.search
    if state.key or state.text.original:
        return plain(f"Before your changes: {search.brief}" if state.is_changed else search.brief)
    others = [plain(f"Or {each.kind}: ", "bold") + plain(each.why) for each in search.diagnosis[1:]]
    return Content("\n").join([plain(search.summary), *others])


def offer(state: Decipherment) -> str:
    """Return what can be done where no key shows."""
    if state.key or state.last_run or not state.search.best:
        return ""
    if state.only_tested_rules:
        return "a searches for a key on top of the hypothesis, and w tries every kind."
    return "Enter shows the best key anyway, w tries every kind, L a language, C a crib."


def about_glyph(key: Key, entry: KeyEntry | None, steps: str) -> str:
    """Return what can be done with a sign. `steps` are those that led to it."""
    if not entry:
        return "This is clear text or an unreadable sign, which takes no letter."
    if steps and not entry.pinned:
        return f"The table has the signs after the steps ({steps}). Enter gives a letter."
    if not entry.pinned:
        return f"Enter gives the sign {entry.glyph} a letter, x marks it as a code, and C types a crib."
    if is_code(entry.letter or ""):
        return f"{entry.glyph} is a code of unknown meaning. x takes the mark off."
    sharers = [each.glyph for each in key.entries if each.letter == entry.letter and not each.pinned]
    if key.cipher == "substitution" and entry.letter and 0 < len(sharers) <= _MOST_SHARERS:
        return f"{entry.glyph} is pinned, and shares its letter with {listed(sharers)}. a searches again."
    return f"{entry.glyph} is pinned. a searches again around the pins, and p unpins it."
