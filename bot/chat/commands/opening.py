"""Opening a lobby or a practice game, in this channel or in a new thread."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import GAME_NAMES, Suggestions, risk, suggestions
from bot.chat.commands.lobby import accept_seat
from bot.chat.discord_errors import TRANSIENT, trouble_behind
from bot.chat.interactions.caller import bot_is_in_server
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.lobbies import refresh, show_as_answer, show_board
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.chat.threads import (
    NoThread,
    Parent,
    add_member,
    kind_of_thread,
    make_thread,
    privacy_beside,
    require_may_make,
    require_may_write,
    thread_parent,
)
from bot.chat.visibility import require_may_see
from bot.engine import Refusal
from bot.engine.core.words import listed
from bot.games.registry import presets
from bot.panel import routes
from bot.panel.controls import Button, Link
from bot.panel.welcome import HOW_TO_PLAY, welcome_row
from bot.presentation.formatting import as_text, timestamp
from bot.presentation.notices import NEEDED_PERMISSIONS, format_trouble
from bot.service.channel_access import lose_channel
from bot.service.practice import running_practice, start_practice
from bot.service.tables.options import CLOCK, RATED, STYLES, may_mean_turns, players_option
from bot.service.tables.table import Occupied, Table


async def complete_game(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions(name for name in presets() if typed.strip().casefold() in name)


async def complete_options(interaction: Interaction, typed: str) -> Suggestions:
    earlier, _, last = typed.rpartition(" ")
    preset = presets().get(interaction.namespace.game or "", presets()["classic"])
    options = CLOCK, *preset.options, players_option(preset.players), RATED
    settings = [f"{option.name}={value}" for option in options for value in option.values]
    maps = (await interaction.client.tables.servers.settings(interaction.guild_id)).map_keys
    settings += [f"map={name}" for name in maps if preset.any_map]
    fitting = [
        s
        for s in [*([] if earlier else STYLES), *settings]
        if s.casefold().startswith(last.casefold())
    ]
    return suggestions(f"{earlier} {setting}".strip() for setting in fitting)


def require_bot_in_server(reply: Reply) -> None:
    if not bot_is_in_server(reply.interaction):
        raise Refusal(
            "This server has my commands but not me, so I could post no maps or turns. "
            f"Somebody with Manage Server can add me with <{reply.bot.invite_link}>"
        )


def parent_here(reply: Reply) -> Parent:
    """Where the bot can make a thread, for a command that is given in this channel."""
    caller, privacy = reply.caller, privacy_beside(reply.interaction.channel)
    return thread_parent(reply.bot, caller.guild, caller.parent_channel or caller.channel, privacy)


async def _parent_for_caller(reply: Reply) -> Parent:
    """The same, if the caller may have a thread there, and could type in it."""
    parent, member = parent_here(reply), reply.interaction.user
    assert isinstance(member, discord.Member)
    # A server that gives every game a thread has asked for them.
    if not (await reply.bot.tables.servers.settings(reply.caller.guild)).threads:
        require_may_make(parent, member, privacy_beside(reply.interaction.channel))
    require_may_write(parent, member)
    return parent


async def _new_thread(reply: Reply, parent: Parent, name: str) -> discord.Thread:
    try:
        return await make_thread(parent, name, privacy_beside(reply.interaction.channel))
    except discord.RateLimited as limit:
        again = timestamp(reply.bot.tables.now() + limit.retry_after)
        raise Refusal(
            f"Discord lets me make only so many threads at a time. Try again {again}."
        ) from limit


async def _bring_in(reply: Reply, thread: discord.Thread) -> None:
    """So that it is in their list. The answer has its link too, so this may fail."""
    with suppress(discord.HTTPException, *TRANSIENT):
        await add_member(thread, reply.user)


@risk.command(name="new", description="Open a lobby, in this channel or in a thread")
@app_commands.describe(
    game=GAME_NAMES,
    rules="For example: setup=deal sets=fixed clock=24h. The lobby's menus set the same",
    name="What to call this game",
    playing="Moderators: False to host without playing",
    thread="True to give it a thread of its own",
)
@app_commands.autocomplete(game=complete_game, rules=complete_options)
@with_reply
async def new(
    reply: Reply,
    game: str = "classic",
    rules: str = "",
    name: str = "",
    playing: bool = True,
    thread: bool = False,
) -> None:
    require_bot_in_server(reply)
    draft = await reply.bot.lobbies.draft(reply.caller, game, rules, name, playing=playing)
    await (_open_in_thread if thread else _find_a_place)(reply, draft)
    if may_mean_turns(rules):
        await reply.privately(
            "I read `together` as `placement=together`, which is about the set-up. "
            "For everyone to plan each round at once, the option is `turns=together`."
        )


@handles(routes.NewGame)
async def tap_new(reply: Reply, route: routes.NewGame) -> None:
    require_bot_in_server(reply)
    await _find_a_place(reply, await reply.bot.lobbies.draft(reply.caller, "classic", ""))


@handles(routes.Rematch)
async def tap_rematch(reply: Reply, route: routes.Rematch) -> None:
    require_bot_in_server(reply)
    tables, lobbies = reply.bot.tables, reply.bot.lobbies
    if not (old := await tables.numbered(route.game_id)):
        raise Refusal("That game is no longer known. Open one with `/risk new`.")
    if rematch := await lobbies.rematch_of(old):
        await require_may_see(reply.interaction, rematch)
        reply.channel = rematch.channel
        await accept_seat(reply, routes.AcceptSeat(rematch.id))
    else:
        await _find_a_place(reply, await lobbies.draft_rematch(reply.caller, old), is_rematch=True)


async def _find_a_place(reply: Reply, draft: Table, *, is_rematch: bool = False) -> None:
    bot, here = reply.bot, reply.interaction.channel
    # The old game's channel, where the rematch was asked for somewhere else.
    is_elsewhere = reply.channel != reply.interaction.channel_id
    is_rule = (await bot.tables.servers.settings(draft.guild)).threads
    current = await bot.tables.find(reply.channel)
    taken = Occupied(current) if current and current.status != "finished" else None
    if is_elsewhere or (is_rule and (taken or not isinstance(here, discord.Thread))):
        await _open_in_thread(reply, draft)
    elif taken:
        await _offer_thread(reply, draft, str(taken))
    elif _is_in_anothers_post(reply) and not is_rematch:
        await _offer_thread(reply, draft, "Somebody else made this post.", or_here=True)
    else:
        await _open_here(reply, draft)


def _is_in_anothers_post(reply: Reply) -> bool:
    here = reply.interaction.channel
    if not isinstance(here, discord.Thread) or here.owner_id == reply.user:
        return False
    with suppress(NoThread):
        return isinstance(parent_here(reply), discord.ForumChannel)
    return False


async def _offer_thread(reply: Reply, draft: Table, why: str, *, or_here: bool = False) -> None:
    try:
        kind = kind_of_thread(await _parent_for_caller(reply))
    except NoThread as refusal:
        if or_here:
            await _open_here(reply, draft)
            return
        raise Refusal(f"{why}\n{refusal}") from refusal
    request = reply.interaction.id
    reply.bot.lobby_drafts[request] = draft
    buttons = [Button(f"Open a new {kind}", routes.PlaceLobby(request, "thread"), "primary")]
    buttons += [Button("Play here", routes.PlaceLobby(request, "here"))] * or_here
    await reply.privately(Outgoing(f"{why}\nShall I give your game its own {kind}?", [buttons]))


@handles(routes.PlaceLobby)
async def tap_place(reply: Reply, route: routes.PlaceLobby) -> None:
    draft = reply.bot.lobby_drafts.pop(route.request, None)
    if draft is None:
        raise Refusal("That offer has been used, or has run out. Use `/risk new` again.")
    if route.where == "thread":
        await _open_in_thread(reply, draft)
    else:
        table = await _place_here(reply, draft)
        await reply.update("Done.")
        await refresh(reply, table)


async def _place_here(reply: Reply, draft: Table) -> Table:
    async with reply.bot.opening_limits.opening(reply.caller):
        return await reply.bot.lobbies.place(reply.caller, draft, reply.channel)


async def _open_here(reply: Reply, draft: Table) -> None:
    table = await _place_here(reply, draft)
    await show_as_answer(reply, table)
    await _warn_of_missing_access(reply, table)
    await _invite(reply, table)
    await show_board(reply, table)


async def _open_in_thread(reply: Reply, draft: Table) -> None:
    parent, caller = await _parent_for_caller(reply), reply.caller
    await reply.defer()
    async with reply.bot.opening_limits.opening(caller):
        thread = await _new_thread(reply, parent, draft.name or f"{draft.title} with {caller.name}")
        table = await reply.bot.lobbies.place(caller, draft, thread.id)
    text = f"The lobby for **{as_text(table.title)}** is in {thread.mention}."
    await reply.update(Outgoing(text, [[Link("Open the lobby", table.link)]]))
    await refresh(reply, table)
    await _bring_in(reply, thread)
    await _invite(reply, table)


async def _invite(reply: Reply, table: Table) -> None:
    if table.invited:
        # The lobby names them too.
        with suppress(discord.HTTPException, *TRANSIENT):
            await reply.bot.lobby_poster.invite(table, table.invited)


async def _warn_of_missing_access(reply: Reply, table: Table) -> None:
    bot, trouble = reply.bot, None
    try:
        await bot.poster.try_posting(table.channel)
    except (discord.HTTPException, *TRANSIENT) as error:
        if trouble := trouble_behind(error, reply.interaction.guild, table.channel):
            await lose_channel(bot.tables, table, trouble, tell=False)
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = [
        label
        for name, label in NEEDED_PERMISSIONS.items()
        if name != unneeded and not getattr(reply.interaction.app_permissions, name)
    ]
    if missing:
        await reply.publicly(
            f"⚠️ I lack {listed(missing)} here, so maps or turn messages will be missing. "
            "A moderator can allow that in this channel's settings, under Permissions."
        )
    if trouble and not (missing and trouble == "permissions"):
        await reply.publicly(format_trouble(table, trouble))


@risk.command(description="Learn the game, against computers. This turns on turn reminders")
@with_reply
async def practise(reply: Reply) -> None:
    await tap_practise(reply, routes.Practise())


@handles(routes.Practise)
async def tap_practise(reply: Reply, route: routes.Practise) -> None:
    tables, caller = reply.bot.tables, reply.caller
    require_bot_in_server(reply)
    if running := await running_practice(tables, caller):
        await reply.privately(_way_to_practice(running, "is still waiting for you"))
        return
    await tables.servers.require_game_channel(caller)
    try:
        parent = await _parent_for_caller(reply)
    except NoThread as refusal:
        await _offer_practice_here(reply, refusal)
        return
    await reply.defer()
    async with reply.bot.opening_limits.opening(caller):
        # Another tap may have got here first.
        if running := await running_practice(tables, caller):
            await reply.update(_way_to_practice(running, "is still waiting for you"))
            return
        thread = await _new_thread(reply, parent, f"Practice for {caller.name}")
        table = await start_practice(tables, caller, thread.id)
    await reply.update(_way_to_practice(table, "has started, and you go first"))
    await _bring_in(reply, thread)


async def _offer_practice_here(reply: Reply, refusal: NoThread) -> None:
    tables = reply.bot.tables
    current = await tables.find(reply.channel)
    is_rule = (await tables.servers.settings(reply.caller.guild)).threads
    if is_rule or (current and current.status != "finished"):
        raise refusal
    button = Button("Practise in this channel", routes.PractiseHere(), "success")
    await reply.privately(Outgoing(f"{refusal} Until then you can play here.", [[button]]))


@handles(routes.PractiseHere)
async def practise_here(reply: Reply, route: routes.PractiseHere) -> None:
    await reply.bot.tables.servers.require_game_channel(reply.caller)
    async with reply.bot.opening_limits.opening(reply.caller):
        table = await start_practice(reply.bot.tables, reply.caller, reply.channel)
    await reply.update(_way_to_practice(table, "has started, and you go first"))


def _way_to_practice(table: Table, state: str) -> Outgoing:
    text = (
        f"Your practice game in <#{table.channel}> {state}. Open it, and tap **Take my turn**.\n"
        "-# It has no clock and no rating. You get DMs about it, which `/risk settings` changes."
    )
    return Outgoing(text, [[Link("Open my game", table.link)]])


@handles(routes.HowToPlay)
async def how_to_play(reply: Reply, route: routes.HowToPlay) -> None:
    buttons = welcome_row()[:-1] if reply.interaction.guild_id else []
    await reply.privately(Outgoing(HOW_TO_PLAY, [buttons]))
