"""The list that appears above a command as it is typed."""

from contextlib import suppress

from msgspec import Struct
from simcord import SetupError

from bot.playground.chat import Chat
from bot.playground.command_parser import Mistake, Typed, choices_of, split, words_of


class Suggestion(Struct, frozen=True):
    label: str
    detail: str
    # The whole line, once this is picked.
    line: str


async def suggest(chat: Chat, line: str) -> list[Suggestion]:
    if not line.lstrip().startswith("/"):
        return []
    commands, words = chat.commands(), words_of(line)
    with suppress(Mistake):
        typed = split(line, commands)
        if words != typed.name or line.endswith(" "):
            return [*await _values(chat, line, typed), *_options(line, typed)]
    names = sorted((n for n in commands if words in n), key=lambda n: (not n.startswith(words), n))
    return [Suggestion(f"/{name}", commands[name]["description"], f"/{name} ") for name in names]


async def _values(chat: Chat, line: str, typed: Typed) -> list[Suggestion]:
    texts = typed.texts or {key: "" for key, o in typed.options.items() if o.get("required")}
    if not texts:
        return []
    key, text = list(texts.items())[-1 if typed.texts else 0]
    option = typed.options[key]
    if option.get("autocomplete"):
        others = {
            other: value.strip()
            for other, value in typed.texts.items()
            if other != key and typed.options[other].get("autocomplete")
        }
        names = []
        with suppress(SetupError):
            names = [c["name"] for c in await chat.autocomplete(typed.name, key, text, **others)]
    else:
        choices = choices_of(option, chat.named) or ()
        names = [name for name in choices if text.casefold().lstrip("@#") in name.casefold()]
    start = line.removesuffix(text)
    return [Suggestion(name, "", start + name) for name in names]


def _options(line: str, typed: Typed) -> list[Suggestion]:
    # A lone required option needs no name.
    if len(typed.options) == 1 and all(o.get("required") for o in typed.options.values()):
        return []
    return [
        Suggestion(f"{key}:", option["description"], f"{line.rstrip()} {key}:")
        for key, option in typed.options.items()
        if key not in typed.texts
    ]
