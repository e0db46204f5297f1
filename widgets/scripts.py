"""Browser code made of several ES modules in `frontend/`, with no build step.

A module imports others by relative path, as in `import { _ } from "../language.js";`. A script carries its
modules and their messages as data, and `frontend/link.js` joins them up in the browser.
"""

import json
import posixpath
import re
from functools import cache
from graphlib import TopologicalSorter
from io import BytesIO
from typing import ClassVar

import anywidget
import traitlets
from babel import Locale
from babel.messages.extract import extract

from nexus.language.catalogues import LANGUAGE, Language
from nexus_widgets.html import asset

IMPORT = re.compile(r'^(import |(?:import|export|\})[^\n"]* from )"(\.[^"]+)";$', re.MULTILINE)
WHOLE_LINE_COMMENT = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)


class ScriptedWidget(anywidget.AnyWidget):
    """A widget drawn by the module `script`, whose default export is `{ render(view, addOns) }`."""

    script: ClassVar[str]
    add_ons: ClassVar[tuple[str, ...]] = ()  # more modules, whose default exports `render` is given

    _esm = traitlets.Unicode().tag(sync=True)

    @traitlets.default("_esm")
    def _script_in_this_language(self) -> str:
        return _script("export default widget", (self.script, *self.add_ons), LANGUAGE.get())

    def set_state(self, sync_data: object) -> None:
        """A browser may send messages, and change nothing."""


def page_script(entry: str) -> str:
    """A module that runs `entry`. Its default export is the promise of a list that holds that of `entry`."""
    return _script("export default link", (entry,), LANGUAGE.get())


def page_words(entry: str) -> dict[str, object]:
    """What `learn` in language.js takes, for a script that serves pages of several languages."""
    return _words(_sources((entry,)), LANGUAGE.get())


@cache
def _script(call: str, entries: tuple[str, ...], language: Language) -> str:
    sources = _sources(entries)
    data = json.dumps({"sources": sources, "entries": entries, "words": _words(sources, language)})
    data = data.replace("<", r"\u003c")
    return f"{_source('link.js')}{call}({data});\n"


def _words(sources: dict[str, str], language: Language) -> dict[str, object]:
    messages = {key: text for path in sources for key, text in _translations(path, language).items()}
    return {"language": language.tag, "messages": messages}


def _sources(entries: tuple[str, ...]) -> dict[str, str]:
    imports: dict[str, list[str]] = {}
    waiting = ["language.js", *entries]
    while waiting:
        if (path := waiting.pop()) not in imports:
            imports[path] = [_beside(path, found[2]) for found in IMPORT.finditer(asset(f"frontend/{path}"))]
            waiting += imports[path]
    return {path: _source(path) for path in TopologicalSorter(imports).static_order()}


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


@cache
def _source(path: str) -> str:
    """Every widget carries its script, so comments are left out. Lines keep their numbers."""
    text = WHOLE_LINE_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), asset(f"frontend/{path}"))
    return IMPORT.sub(lambda found: f'{found[1]}"nexus:{_beside(path, found[2])}";', text)


@cache
def _translations(path: str, language: Language) -> dict[str, str | dict[str, str]]:
    if "language.js" not in _source(path):
        return {}
    category = Locale.parse(language.code).plural_form
    examples = {category(n): n for n in (1_000_000, *range(200))}
    said: dict[str, str | dict[str, str]] = {}
    for found in extract("javascript", BytesIO(_source(path).encode())):
        match found[1]:
            case str(text):
                said[text] = language.translations.gettext(text)
            case (str(one), str(many)):
                forms = {name: language.translations.ngettext(one, many, n) for name, n in examples.items()}
                said[f"{one}\0{many}"] = forms
    return said
