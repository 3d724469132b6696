"""The commands' descriptions in each of Discord's locales. Their names are not translated."""

import discord
from discord import app_commands

from languages import ENGLISH, Wording, language_for, speaking


def described(text: Wording) -> app_commands.locale_str:
    return app_commands.locale_str(str(text), wording=text)


class DescriptionTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        if language is ENGLISH or "wording" not in string.extras:
            return None
        with speaking(language):
            return f"{string.extras['wording']}"
