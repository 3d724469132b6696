"""Who reads which language: a channel its server's, and a person their own."""

from contextlib import suppress
from dataclasses import dataclass

import discord
import msgspec

from bot.engine import Refusal
from bot.orders.parsing.tokens import quoted, squeezed
from bot.tables.preferences import People, amend_preferences
from bot.tables.servers import Servers
from db.errors import StoreError
from languages import Language, available_languages, capitalised, language_for, listed, tr

AUTOMATIC = "auto"


@dataclass
class Languages:
    client: discord.Client
    servers: Servers
    people: People

    async def of_server(self, guild_id: int | None) -> Language:
        """Its setting, or else Discord's language for it."""
        guild, chosen = self.client.get_guild(guild_id or 0), None
        # A message that says the database has failed must not need it.
        with suppress(StoreError, msgspec.DecodeError):
            chosen = (await self.servers.settings(guild_id)).language
        return language_for(chosen or (guild.preferred_locale.value if guild else ""))

    async def of_person(self, user: int, locale: discord.Locale | None = None) -> Language:
        """Their setting, or else their Discord's language. A DM has no `locale`, so it is kept."""
        shown, chosen = language_for(locale.value if locale else "").code, None
        with suppress(StoreError, msgspec.DecodeError):
            own = await self.people.preferences(user)
            shown, chosen = shown if locale else own.discord_language, own.language
            if shown != own.discord_language:
                async with self.people.database.transaction() as queries:
                    await amend_preferences(queries, user, discord_language=shown)
        return language_for(chosen or shown)


def read_language(typed: str) -> str | None:
    """Its code, given that or its name. None stands for Discord's."""
    key = squeezed(typed[:60])
    if key in (AUTOMATIC, "automatic", "off"):
        return None
    for code, language in available_languages().items():
        names = (
            language.locale.get_language_name(each.locale)
            for each in available_languages().values()
        )
        if key in map(squeezed, filter(None, (code, language.locale.language, *names))):
            return code
    choices = listed((f"`{code}`" for code in (*available_languages(), AUTOMATIC)), "or")
    raise Refusal(
        tr("I do not speak {typed}. Choose {choices}.", typed=quoted(typed), choices=choices)
    )


async def complete_language(reply: object, typed: str) -> list[str]:
    names = {code: language.name for code, language in available_languages().items()}
    key = squeezed(typed[:60])
    return [
        capitalised(name) if code != AUTOMATIC else code
        for code, name in (names | {AUTOMATIC: AUTOMATIC}).items()
        if squeezed(code).startswith(key) or squeezed(name).startswith(key)
    ]


def format_language(code: str | None) -> str:
    return capitalised(language_for(code).name) if code else tr("as in Discord")
