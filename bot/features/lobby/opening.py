"""Opening a lobby, in this channel or in a new thread."""

from contextlib import suppress

import discord

from bot.chat import threads
from bot.chat.channel_access import format_trouble
from bot.chat.delivery.upkeep import try_posting
from bot.chat.discord_errors import TRANSIENT, trouble_behind
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import GAME_NAMES
from bot.chat.interactions.reply import bot_is_in_server
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import NEEDED_PERMISSIONS
from bot.chat.visibility import require_may_see
from bot.engine import Refusal
from bot.features.lobby import routes
from bot.features.lobby.commands import accept_seat
from bot.features.lobby.limits import OpeningLimits
from bot.features.lobby.lobbies import Lobbies
from bot.features.lobby.posts import LobbyPoster, refresh, show_as_answer, show_board
from bot.games.registry import presets
from bot.tables.options import CLOCK, STYLES, SWITCHES, players_option
from bot.tables.table import ChannelTaken, Table
from bot.ui.controls import Button, Link
from bot.ui.formatting import as_text, timestamp
from languages import Wording, lazy, listed, tr


async def complete_game(reply: Reply, typed: str) -> list[str]:
    return [name for name in presets() if typed.strip().casefold() in name]


async def complete_options(reply: Reply, typed: str) -> list[str]:
    earlier, _, last = typed.rpartition(" ")
    preset = presets().get(reply.interaction.namespace.game or "", presets()["classic"])
    options = CLOCK, *preset.options, players_option(preset.players), *SWITCHES
    settings = [f"{option.name}={value}" for option in options for value in option.values]
    maps = (await reply.bot.servers.settings(reply.caller.guild)).map_keys
    settings += [f"map={name}" for name in maps if preset.any_map]
    fitting = [
        s
        for s in [*([] if earlier else STYLES), *settings]
        if s.casefold().startswith(last.casefold())
    ]
    return [f"{earlier} {setting}".strip() for setting in fitting]


def require_bot_in_server(reply: Reply) -> None:
    if not bot_is_in_server(reply.interaction):
        raise Refusal(
            tr(
                "This server has my commands but not me, so I could post no maps or turns. "
                "Somebody with Manage Server can add me with <{invite_link}>",
                invite_link=reply.bot.invite_link,
            )
        )


def parent_here(reply: Reply) -> threads.Parent:
    """Where the bot can make a thread, for a command that is given in this channel."""
    caller, privacy = reply.caller, threads.privacy_beside(reply.interaction.channel)
    return threads.thread_parent(
        reply.bot, caller.guild, caller.parent_channel or caller.channel, privacy
    )


async def parent_for_caller(reply: Reply) -> threads.Parent:
    """The same, if the caller may have a thread there, and could type in it."""
    parent, member = parent_here(reply), reply.interaction.user
    assert isinstance(member, discord.Member)
    # A server that gives every game a thread has asked for them.
    if not (await reply.bot.servers.settings(reply.caller.guild)).threads:
        threads.require_may_make(parent, member, threads.privacy_beside(reply.interaction.channel))
    threads.require_may_write(parent, member)
    return parent


async def new_thread(reply: Reply, parent: threads.Parent, name: Wording) -> discord.Thread:
    async with reply.for_the_channel():
        title = str(name)
    return await thread_or_refusal(parent, title, threads.privacy_beside(reply.interaction.channel))


async def thread_or_refusal(
    parent: threads.Parent, name: str, privacy: threads.Privacy
) -> discord.Thread:
    try:
        return await threads.make_thread(parent, name, privacy)
    except discord.RateLimited as limit:
        again = timestamp(discord.utils.utcnow().timestamp() + limit.retry_after)
        raise Refusal(
            tr(
                "Discord lets me make only so many threads at a time. Try again {again}.",
                again=again,
            )
        ) from limit


async def bring_in(reply: Reply, thread: discord.Thread) -> None:
    """Add the caller to the thread. A failure is ignored: the answer has its link too."""
    with suppress(discord.HTTPException, *TRANSIENT):
        await threads.add_member(thread, reply.user)


@handles(routes.NewGame)
@command(
    "risk new",
    lazy("Open a lobby, in this channel or in a thread"),
    game=(GAME_NAMES, complete_game),
    rules=(
        lazy("For example: setup=deal sets=fixed clock=24h. The lobby's menus set the same"),
        complete_options,
    ),
    name=lazy("What to call this game"),
    playing=lazy("Moderators: False to host without playing"),
    thread=lazy("True to give it a thread of its own"),
)
async def new(
    reply: Reply,
    game: str = "classic",
    rules: str = "",
    name: str = "",
    playing: bool = True,
    thread: bool = False,
) -> None:
    require_bot_in_server(reply)
    draft = await reply.part(Lobbies).draft(reply.caller, game, rules, name, playing=playing)
    await (_open_in_thread if thread else _find_a_place)(reply, draft)


@handles(routes.Rematch)
async def tap_rematch(reply: Reply, route: routes.Rematch) -> None:
    require_bot_in_server(reply)
    tables, lobbies = reply.bot.tables, reply.part(Lobbies)
    if not (old := await tables.numbered(route.game_id)):
        raise Refusal(tr("That game is no longer known. Open one with `/risk new`."))
    if rematch := await lobbies.rematch_of(old):
        await require_may_see(reply.interaction, rematch)
        reply.channel, reply.game_id = rematch.channel, rematch.id
        await accept_seat(reply)
    elif not old.admits(reply.user) and not old.seat_of(reply.user):
        raise Refusal(tr("That game was private, so a rematch is for its players to ask for."))
    else:
        await _find_a_place(reply, await lobbies.draft_rematch(reply.caller, old), is_rematch=True)


async def _find_a_place(reply: Reply, draft: Table, *, is_rematch: bool = False) -> None:
    bot, here = reply.bot, reply.interaction.channel
    # The old game's channel, where the rematch was asked for somewhere else.
    is_elsewhere = reply.channel != reply.here
    is_rule = (await bot.servers.settings(draft.guild)).threads
    current = await bot.tables.find(reply.channel)
    taken = ChannelTaken(current) if current and current.status != "finished" else None
    if is_elsewhere or (is_rule and (taken or not isinstance(here, discord.Thread))):
        await _open_in_thread(reply, draft)
    elif taken:
        await _offer_thread(reply, draft, str(taken))
    elif _is_in_anothers_post(reply) and not is_rematch:
        await _offer_thread(reply, draft, tr("Somebody else made this post."), or_here=True)
    else:
        await _open_here(reply, draft)


def _is_in_anothers_post(reply: Reply) -> bool:
    here = reply.interaction.channel
    if not isinstance(here, discord.Thread) or here.owner_id == reply.user:
        return False
    with suppress(threads.NoThread):
        return isinstance(parent_here(reply), discord.ForumChannel)
    return False


async def _offer_thread(reply: Reply, draft: Table, why: str, *, or_here: bool = False) -> None:
    try:
        kind = threads.kind_of_thread(await parent_for_caller(reply))
    except threads.NoThread as refusal:
        if or_here:
            await _open_here(reply, draft)
            return
        raise Refusal(f"{why}\n{refusal}") from refusal
    request = reply.interaction.id
    reply.part(Lobbies).awaiting_place[request] = draft
    buttons = [
        Button(tr("Open a new {kind}", kind=kind), routes.PlaceLobby(request, "thread"), "primary")
    ]
    buttons += [Button(tr("Play here"), routes.PlaceLobby(request, "here"))] if or_here else []
    await reply.privately(
        Outgoing(f"{why}\n" + tr("Shall I give your game its own {kind}?", kind=kind), [buttons])
    )


@handles(routes.PlaceLobby)
async def tap_place(reply: Reply, route: routes.PlaceLobby) -> None:
    draft = reply.part(Lobbies).awaiting_place.pop(route.request, None)
    if draft is None:
        raise Refusal(tr("That offer has been used, or has run out. Use `/risk new` again."))
    if route.where == "thread":
        await _open_in_thread(reply, draft)
    else:
        table = await _place_here(reply, draft)
        await reply.update(tr("Done."))
        await refresh(reply, table)


async def _place_here(reply: Reply, draft: Table) -> Table:
    async with reply.part(OpeningLimits).opening(reply.caller):
        return await reply.part(Lobbies).place(reply.caller, draft, reply.channel)


async def _open_here(reply: Reply, draft: Table) -> None:
    table = await _place_here(reply, draft)
    await show_as_answer(reply, table)
    await _warn_of_missing_access(reply, table)
    await _invite(reply, table)
    await show_board(reply, table)


async def _open_in_thread(reply: Reply, draft: Table) -> None:
    parent, caller = await parent_for_caller(reply), reply.caller
    await reply.defer()
    async with reply.part(OpeningLimits).opening(caller):
        thread = await new_thread(
            reply,
            parent,
            draft.name or lazy("{game} with {host}", game=draft.preset.title, host=caller.name),
        )
        table = await reply.part(Lobbies).place(caller, draft, thread.id)
    text = tr(
        "The lobby for **{title}** is in {channel}.",
        title=as_text(table.title),
        channel=thread.mention,
    )
    await reply.update(Outgoing(text, [[Link(tr("Open the lobby"), table.link)]]))
    await refresh(reply, table)
    await bring_in(reply, thread)
    await _invite(reply, table)


async def _invite(reply: Reply, table: Table) -> None:
    if table.invited:
        # The lobby names them too.
        with suppress(discord.HTTPException, *TRANSIENT):
            await reply.part(LobbyPoster).invite(table, table.invited)


async def _warn_of_missing_access(reply: Reply, table: Table) -> None:
    bot, trouble = reply.bot, None
    try:
        async with reply.for_the_channel():
            await try_posting(bot, table.channel)
    except (discord.HTTPException, *TRANSIENT) as error:
        if trouble := trouble_behind(error, reply.interaction.guild, table.channel):
            await bot.access.lose(table, trouble, tell=False)
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        label
        for name, label in NEEDED_PERMISSIONS.items()
        if name != unneeded and not getattr(reply.interaction.app_permissions, name)
    ]
    if missing:
        await reply.tell_channel(
            lazy(
                "⚠️ I lack {missing} here, so maps or turn messages will be missing. A moderator "
                "can allow that in this channel's settings, under Permissions.",
                missing=listed(missing),
            )
        )
    if trouble and not (missing and trouble == "permissions"):
        async with reply.for_the_channel():
            await reply.publicly(format_trouble(table, trouble))
