"""Reading a slash command that was typed as one line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from discord import AppCommandOptionType as Kind
from msgspec import Struct

# A command or an option, as the bot registered it with Discord.
Spec = dict[str, Any]
# The members, roles and channels that an option of each kind can name.
Named = Mapping[Kind, Mapping[str, object]]

_GROUPS = (Kind.subcommand.value, Kind.subcommand_group.value)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Mistake(Exception):
    """What Discord's own client would not have let through."""


class Typed(Struct, frozen=True):
    name: str
    options: dict[str, Spec]
    # The text of each option, in the order typed. The last may be unfinished.
    texts: dict[str, str]


def runnable(specs: Iterable[Spec], prefix: str = "") -> Iterator[tuple[str, Spec]]:
    """Each command under its full name, such as `riskmod map add`."""
    for spec in specs:
        if children := [o for o in spec.get("options") or () if o["type"] in _GROUPS]:
            yield from runnable(children, f"{prefix}{spec['name']} ")
        else:
            yield prefix + spec["name"], spec


def words_of(line: str) -> str:
    return " ".join(line.strip().removeprefix("/").casefold().split())


def split(line: str, commands: Mapping[str, Spec]) -> Typed:
    for name, spec in commands.items():
        pattern = r"\s*/\s*" + r"\s+".join(map(re.escape, name.split())) + r"(?:\s+|$)"
        if found := re.match(pattern, line, re.IGNORECASE):
            options = {option["name"]: option for option in spec.get("options") or ()}
            return Typed(name, options, _texts(name, options, line[found.end() :]))
    first = words_of(line).partition(" ")[0]
    if family := [f"`/{name}`" for name in commands if name.startswith(f"{first} ")]:
        raise Mistake(f"Choose one of {', '.join(family)}.")
    raise Mistake(f"There is no command `/{first[:40]}`. Type `/` to see them all.")


def _texts(name: str, options: dict[str, Spec], rest: str) -> dict[str, str]:
    if not options:
        if rest:
            raise Mistake(f"`/{name}` takes nothing after it.")
        return {}
    marks = rf"(?<!\S)({'|'.join(map(re.escape, options))})\s*:\s*"
    loose, *marked = re.split(marks, rest, flags=re.IGNORECASE | re.ASCII)
    keys = [key.lower() for key in marked[::2]]
    if repeated := [key for key in keys if keys.count(key) > 1]:
        raise Mistake(f"`{repeated[0]}:` is given twice.")
    texts = dict(zip(keys, marked[1::2], strict=True))
    if not loose:
        return texts
    # Discord lists required options first.
    if free := next((key for key in options if key not in texts), None):
        return {free: loose} | texts
    raise Mistake(f"`/{name}` has no option left for the text before `{keys[0]}:`.")


def values_of(typed: Typed, named: Named) -> dict[str, object]:
    if any(o["type"] == Kind.attachment.value for o in typed.options.values()):
        raise Mistake(f"`/{typed.name}` takes a file, and the playground cannot upload one.")
    texts = {key: text.strip() for key, text in typed.texts.items() if text.strip()}
    for key, option in typed.options.items():
        if option.get("required") and key not in texts:
            raise Mistake(f"`/{typed.name}` needs `{key}:`. {option['description']}")
    return {key: _value(typed.options[key], text, named) for key, text in texts.items()}


def choices_of(option: Spec, named: Named) -> Mapping[str, object] | None:
    """Every value that the option can have, by name, unless it takes free text or a number."""
    if option.get("choices"):
        return {choice["name"]: choice["value"] for choice in option["choices"]}
    kind = Kind(option["type"])
    return {"True": True, "False": False} if kind is Kind.boolean else named.get(kind)


def _value(option: Spec, text: str, named: Named) -> object:
    kind, choices = Kind(option["type"]), choices_of(option, named)
    if choices is not None:
        known: dict[str, object] = dict(_BOOLEANS) if kind is Kind.boolean else {}
        known |= {_bare(str(c["value"])): c["value"] for c in option.get("choices") or ()}
        known |= {_bare(name): value for name, value in choices.items()}
        if _bare(text) not in known:
            raise Mistake(f"`{option['name']}:` is one of: {', '.join(choices)}.")
        return known[_bare(text)]
    if kind is Kind.string:
        # As Discord's app does, when a name is picked from its list.
        users = {f"@{name}".casefold(): member for name, member in named.get(Kind.user, {}).items()}
        return re.sub(r"@\w+", lambda m: getattr(users.get(m[0].casefold()), "mention", m[0]), text)
    try:
        return int(text) if kind is Kind.integer else float(text)
    except ValueError:
        whole = "whole " if kind is Kind.integer else ""
        raise Mistake(f"`{option['name']}:` is a {whole}number.") from None


def _bare(name: str) -> str:
    return " ".join(name.lstrip("@#").casefold().split())
