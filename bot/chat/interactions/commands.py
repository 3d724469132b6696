"""Declaring slash commands."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.command_links import Scope
from bot.chat.interactions.dispatch import H, with_reply
from bot.chat.interactions.reply import Reply
from bot.chat.interactions.which_game import point_at_team_game, running_games
from bot.chat.translator import described
from bot.games.registry import presets
from languages import Wording, lazy, speaking
from languages.phrases import Several

# Short enough for an option's description, however many games are installed.
_NAMES = tuple(presets())
GAME_NAMES = Several(_NAMES if len(", ".join(_NAMES)) < 70 else (*_NAMES[:4], "…"), "or")

Completer = Callable[[Reply, str], Awaitable[Iterable[str]]]

# Discord offers a group in DMs whole or not at all, so most of `/risk` is refused there.
# No default permissions: they cannot say "either of these, or a role", so each command checks.
_GROUPS = {
    "risk": app_commands.Group(
        name="risk",
        description=described(lazy("Open, join and set up games")),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    ),
    "riskmod": app_commands.Group(
        name="riskmod", description=described(lazy("Moderators' tools")), guild_only=True
    ),
}
COMMANDS: list[app_commands.Command[Any, ..., None] | app_commands.Group] = [*_GROUPS.values()]


def add_group(full_name: str, description: Wording) -> None:
    """Declare a group within a group, such as `riskmod league`."""
    parent, name = full_name.split()
    _GROUPS[full_name] = app_commands.Group(
        name=name, description=described(description), parent=_GROUPS[parent]
    )


def command(
    full_name: str,
    description: Wording,
    scope: Scope = "server",
    /,
    **options: Wording | tuple[Wording, Completer],
) -> Callable[[H], H]:
    """Declare a slash command. Each option has its description, and may have its autocomplete."""

    def register(handler: H) -> H:
        group, _, name = full_name.rpartition(" ")
        callback: Any = with_reply(handler)
        made: Any = app_commands.Command(
            name=name,
            description=described(description),
            callback=callback,
            extras={"scope": scope},
        )
        texts = {k: about[0] if isinstance(about, tuple) else about for k, about in options.items()}
        app_commands.describe(**{option: described(text) for option, text in texts.items()})(made)
        for option, about in options.items():
            if isinstance(about, tuple):
                made.autocomplete(option)(_suggesting(about[1]))
        if group:
            _GROUPS[group].add_command(made)
        else:
            made.guild_only = scope == "server"
            COMMANDS.append(app_commands.allowed_contexts(guilds=True, dms=scope != "server")(made))
        return handler

    return register


def _suggesting(complete: Completer) -> Any:
    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        reply = Reply(interaction)
        if reply.guild:
            await point_at_team_game(reply)
        elif len(tables := await running_games(reply)) == 1:
            reply.channel = tables[0].channel
        # Picking a suggestion shows its name, so the name and the value are the same.
        with speaking(await reply.language()):
            texts = [text for text in await complete(reply, typed) if 0 < len(text) <= 100]
        return [app_commands.Choice(name=text, value=text) for text in texts[:25]]

    return suggest
