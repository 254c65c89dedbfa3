"""What the view of the key says of it."""

from textual.content import Content

from voytui.ciphers.key import Key, KeyEntry
from voytui.display import isolated, listed, printable
from voytui.studies.decipherment import Decipherment
from voytui.tui.content import plain
from voytui.verdicts.wording import plural

KEY_HELP = (
    "Each glyph has its letter, and the confidence that the letter is right if the key is trusted. The "
    "text has its reading beneath it, with the chosen glyph's letter lit; n and N go to its other places. To "
    "check the doubtful glyphs first, choose Confidence with → and sort with [.\n\n"
    "To change a letter, press Enter and type it: the text follows, and Enter pins it. It may be several "
    "letters, a space, or nothing, and ↑ and ↓ step through the language's alphabet. p pins a letter as it "
    "is, or unpins it. u undoes any step.\n\n"
    "a searches again, keeping the pins. w is the widest search, which tries every way of writing and takes "
    "seconds. L searches in a language of your choice. Any language gives some key, so heed whether it is "
    "trusted.\n\n"
    "Pins are stored with the text as you make them. s saves the key as a file for --rules. The other views "
    "(press d) and exported reports follow the key as you leave it."
)
_NO_TABLES = "The reference has no key tables. Build it again with `voytui reference build`."
_MOST_SHARERS = 3


def standing(state: Decipherment) -> Content:
    """In one line: what the key is, and how far to trust it."""
    key = state.key
    if not key:
        if state.search.readable:
            return plain("The text is already readable, and needs no key", "bold $text-success")
        return plain("No key is trusted" if state.search.best else "No key could be sought", "bold")
    if not key.trusted:
        trust = plain("NOT TRUSTED: it may well be chance", "bold $text-warning")
    elif state.is_changed:
        trust = plain("Changed by you, not yet checked", "bold $text-warning")
    else:
        trust = plain("Trusted", "bold $text-success")
    parts = [trust, plain(f"a key into {key.language_name}", "bold")]
    if state.pins:
        parts.append(plain(plural(len(state.pins), "pin")))
    return Content(" · ").join([*parts, plain(key.writing)])


def offers(state: Decipherment, has_key_tables: bool) -> Content:
    """What can be done where no key shows."""
    if not state.search.best:
        return Content() if has_key_tables else Content.styled(f"\n{_NO_TABLES}", "$text-accent")
    offered = "Enter shows the best key anyway, w searches wider, and L tries a language."
    return Content.styled(f"\n{offered}", "$text-accent")


def about_glyph(key: Key, entry: KeyEntry) -> str:
    glyph = isolated(printable(entry.glyph))
    if not entry.pinned:
        return f"To change what {glyph} stands for, press Enter and type the letter."
    sharers = [each.glyph for each in key.entries if each.letter == entry.letter and not each.pinned]
    if entry.letter and 0 < len(sharers) <= _MOST_SHARERS:
        return f"{glyph} is pinned, and shares its letter with {listed(sharers)}. Press a to search again."
    return f"{glyph} is pinned. Press a to search again around the pins, or p to unpin it."
