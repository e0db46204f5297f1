"""JSON files that begin with their `format` and `version`. See docs/formats.md."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

from nexus.engine.schema import Schema, checked
from nexus.errors import InputError
from nexus.language import _
from nexus.runtime.disk import AnyPath, check_size, decode, naming


class Versioned(Schema):
    """The whole of such a file."""

    FORMAT: ClassVar[str]
    VERSION: ClassVar[int] = 1
    CALLED: ClassVar[str]  # a message, such as _("hand-in file")

    @classmethod
    def read(cls, content: bytes, name: AnyPath) -> Self:
        with naming(name):
            check_size(content)
            if not (text := decode(content)).strip():
                raise InputError(_("The file is empty."))
            data = parse_json(text)
            if not isinstance(data, dict) or data.pop("format", None) != cls.FORMAT:
                raise InputError(
                    _("This is not the kind of Nexus file that is needed here: {kind}.", kind=cls.CALLED)
                )
            check_version(written := data.pop("version", None), cls.VERSION)
            for version in range(written, cls.VERSION):
                data = cls.migrated(data, version)
            return checked(cls, data)

    @classmethod
    def migrated(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        """The keys of one version as the next has them. They are unchecked: pass on what is malformed."""
        return data

    def to_data(self) -> dict[str, Any]:
        return {"format": self.FORMAT, "version": self.VERSION, **self.model_dump()}

    def to_bytes(self) -> bytes:
        return (json.dumps(self.to_data(), ensure_ascii=False, indent=1) + "\n").encode(errors="replace")


def check_version(found: object, known: int, place: str = "version") -> None:
    """Ask this before the other keys, which a newer release may have changed."""
    if type(found) is not int or found < 1:
        raise InputError(
            _("This should be {known}, not {found}.", known=known, found=repr(found)[:40]), place=place
        )
    if found > known:
        cause = _(
            "A newer release of Nexus wrote this ({found}; this one reads up to {known}). Update Nexus.",
            found=found,
            known=known,
        )
        raise InputError(cause, place=place)


def json_lines(data: Mapping[str, Any], lists: Collection[str]) -> str:
    """One key a line, and one line for each entry of the `lists`, so that damage costs only its own line."""
    lines = [
        f'"{key}": [' + ",".join(f"\n  {_spelt(entry)}" for entry in value) + "\n]"
        if key in lists
        else f'"{key}": {_spelt(value)}'
        for key, value in data.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


_spelt = json.JSONEncoder(ensure_ascii=False).encode  # `dumps` would make an encoder for every line


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text)
        if re.search(r"\\u[dD]", text):  # JSON can spell half an emoji, which no text file can hold
            data = json.loads(_spelt(data).encode(errors="replace"))
        return data
    except json.JSONDecodeError as error:
        if text.rstrip().endswith("\n}"):
            cause = _("The file is damaged here. Look for a missing or extra comma, quote or bracket.")
        else:
            cause = _("The file is cut short or damaged here.")
        place = _("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise InputError(cause, place=place) from None
    except (RecursionError, ValueError):
        cause = _("The file is damaged: it is nested too deeply or holds an endless number.")
        raise InputError(cause) from None
