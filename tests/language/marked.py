"""A pseudo-language as a teacher's .po file. Unlike pseudo.py it marks only what a translator is given.

It calls itself French, whose numbers have a decimal comma and no other, so English numbers show up too.
"""

import re
from copy import deepcopy
from functools import cache

from bs4 import BeautifulSoup

from nexus.translating.po_file import read_po, texts
from nexus.translating.sources import template
from nexus.translating.updating import updated
from tests.language.pseudo import READ_OUT
from tests.widgets.screens.sitting import with_menus_open

_MARKUP_FIRST = re.compile(r"(?m)^(?!\|[ :|-]+$)((?:\| |- |> |\d+\. )?)(.+?)((?: \|)?)$")
_ENGLISH_NUMBER = re.compile(r"(?<![\w./-])(?:\d+\.\d+(?![\w./-]*\w)|[1-9]\d*(?:,000)+)")
_RUN_TOGETHER = re.compile(r"⟦([^⟦⟧]*[.?!])⟧(?:<span[^>]*>)?(?=⟦)")
# Babel's words for lists, names that no language changes, tables' codes and fields' coordinates.
_SAME_EVERYWHERE = re.compile(
    r"\b(?:et|ou|Nexus|GRID|Thirst for Power|River|Bot|CO|[A-Z]{4}|[a-z]\d+)\b|\S*\.(?:json|csv|zip|html|xlsx)\b|\w+://\S+"
)


def mark(text):
    """Line by line, inside the marks of a list or a table."""
    return _MARKUP_FIRST.sub(r"\1⟦\2⟧\3", text)


@cache
def marked_po():
    catalogue = deepcopy(template())
    for message in filter(lambda each: each.id, catalogue):
        forms = [mark(re.sub(r"(?<=\d)[.,](?=\d)(?![^(\s]*\))", "·", text)) for text in texts(message.id)]
        message.string = tuple(forms) if message.pluralizable else forms[0]
    return updated(template(), "fr", catalogue)


@cache
def marked_language():
    read = read_po(marked_po(), "fr.po")
    assert read.misfits == []
    return read.language


def bare(text, own=()):
    """Each stretch of words that is in no message, and each English number. `own` is what users wrote."""
    for words in sorted(own, key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(words)}(?!\w)", " ", text)
    numbers = _ENGLISH_NUMBER.findall(text)
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", "\n", text)) != text:
        text = shorter
    text = _SAME_EVERYWHERE.sub(
        " ", re.sub(r"⟦[^⟦]*(?:…|\.\.\.)", "\n", text)
    )  # what was cut short has lost its end
    return {" ".join(line.split())[:80] for line in text.split("\n") if re.search(r"[^\W\d_]{2}", line)} | {
        *numbers
    }


def bare_on_page(html, own=()):
    """What is declared as English, such as a source's title, is meant to stay so."""
    page = BeautifulSoup(with_menus_open(str(html)), "html.parser")
    for part in page.select('script, style, code, kbd, [lang="en"], [translate="no"], .nx-language option'):
        part.extract()
    read_out = [tag[name] for tag in page.find_all() for name in READ_OUT if tag.get(name)]
    # A ready-made remark is sent as its text, which is the reviewer's own from then on.
    chosen = page.select("button[value], option[value], [type=radio][value]")
    sent = (tag["value"] for tag in chosen if tag.name == "input" or not tag["value"].endswith(("?⟧", ".⟧")))
    wrongly = {
        f"A translation is sent as a value: {value}" for value in sent if "⟦" in value and value[:4] != "use:"
    }
    # Jinja drops the line break after a tag, unless that ends in `+%}`.
    wrongly |= {f"No space follows: {end}" for end in _RUN_TOGETHER.findall(str(page))}
    return wrongly | {found for text in (page.get_text("\n"), *read_out) for found in bare(text, own)}


def bare_in_chart(data, own=(), key=""):
    if isinstance(data, dict):
        return {found for name, value in data.items() for found in bare_in_chart(value, own, name)}
    if isinstance(data, list | tuple):
        return {found for each in data for found in bare_in_chart(each, own, key)}
    if (
        not isinstance(data, str)
        or key in ("icon", "family", "path", "dash")
        or key.endswith(("ref", "color"))
    ):
        return set()
    is_keyword = key not in ("text", "title", "unit") and re.fullmatch(r"[a-z#\d_+ -]{,20}", data)
    return set() if is_keyword else bare(re.sub(r"%\{.*?\}|<.*?>|&#?\w+;", " ", data), own)
