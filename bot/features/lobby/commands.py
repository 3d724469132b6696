"""Joining a lobby, changing it, and starting its game."""

import asyncio
from typing import Literal

import discord

from bot.ai import LEVELS
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.reply import as_player
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, listed
from bot.features.lobby import routes
from bot.features.lobby.lobbies import Lobbies
from bot.features.lobby.message import inviter
from bot.features.lobby.posts import LobbyPoster, refresh, tell_of_change, update_tapped
from bot.features.seats.seating import Seating
from bot.features.turn.my_games import more_of_mine
from bot.features.turn.posts import announce
from bot.tables import Person, Table
from bot.tables.options import STYLES
from bot.ui.controls import Link
from bot.ui.formatting import as_text, format_name
from bot.ui.routes import Route, known
from db import games
from renderer import COLOURS

Level = Literal["simple", "strong", "expert"]


@command("risk join", "Join the lobby, or take up a lapsed seat. This turns on turn reminders")
async def join(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await announce(reply, await reply.part(Seating).take_up(reply.caller))
    else:
        table = await reply.part(Lobbies).join(reply.caller)
        await tell_of_change(reply, table, f"{reply.name} joined.")


@command(
    "risk invite",
    "Host: invite members to the lobby. They are seated when they accept",
    player="Whom to invite",
    second="Another",
    third="Another",
)
async def invite(
    reply: Reply,
    player: discord.Member,
    second: discord.Member | None = None,
    third: discord.Member | None = None,
) -> None:
    members = [member for member in (player, second, third) if member]
    await _invite(reply, [as_player(member, member.resolved_permissions) for member in members])


@handles(routes.InviteMembers)
async def invite_from_menu(reply: Reply) -> None:
    await _hosted_lobby(reply)
    await reply.defer()
    await _invite(reply, await asyncio.gather(*map(reply.possible_player, reply.chosen_users)))


async def _invite(reply: Reply, people: list[Person]) -> None:
    table, invited = await reply.part(Lobbies).invite(reply.caller, people)
    names = listed(format_name(table.names[user]) for user in invited)
    told = f"You have invited {names}."
    await (reply.privately(told) if reply.interaction.command else reply.update(told))
    await refresh(reply, table)
    await reply.part(LobbyPoster).invite(table, invited)


@handles(routes.AcceptSeat)
async def accept_seat(reply: Reply) -> None:
    """Join from an invitation, a rematch, or the list of open games."""
    is_here = reply.channel == reply.here
    if not is_here:
        await reply.defer()
    table = await reply.part(Lobbies).join(reply.caller)
    text = f"You have a seat in **{as_text(table.title)}**, in <#{table.channel}>."
    if is_here and not reply.is_on_private_message:
        await tell_of_change(reply, table, f"{reply.name} joined.")
    else:
        await reply.update(Outgoing(text, [[Link("Open the game", table.link)]]))
        await refresh(reply, table)


@handles(routes.DeclineSeat)
async def decline_seat(reply: Reply) -> None:
    table = await reply.part(Lobbies).decline(reply.caller)
    await reply.privately("You have declined. If you change your mind, tap **Join**.")
    await refresh(reply, table)


@command("risk leave", "Leave the lobby")
async def leave(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        raise Refusal("The game has started. To leave it, use `/resign`.")
    table = await reply.part(Lobbies).leave(reply.caller)
    await tell_of_change(reply, table, f"{reply.name} left.")


@handles(routes.Start)
@command("risk start", "Host: start the game")
async def start(reply: Reply) -> None:
    await announce(reply, await reply.part(Lobbies).start(reply.caller))


@handles(routes.StartWithComputers)
async def start_with_computers(reply: Reply) -> None:
    await announce(reply, await reply.part(Lobbies).start(reply.caller, with_computers=True))


@command("riskmod start", "Start this channel's game")
async def start_as_moderator(reply: Reply) -> None:
    await reply.bot.servers.require_moderator(reply.caller)
    await start(reply)


@command(
    "risk computer",
    "Host: add a computer player to the lobby, or give it a lapsed seat",
    level="How well it plays",
)
async def computer(reply: Reply, level: Level = "strong") -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await announce(reply, await reply.part(Seating).give_to_computer(reply.caller, level))
    else:
        table = await reply.part(Lobbies).add_computer(reply.caller, level)
        await tell_of_change(reply, table, f"{reply.name} added a computer player.")


@handles(routes.Join, routes.Leave, routes.SwitchTeam, routes.TakeColour)
@handles(routes.AddComputer, routes.RemovePlayer, routes.SetOption, routes.WithdrawInvitation)
async def change_lobby(reply: Reply, route: Route) -> None:
    lobbies, caller = reply.part(Lobbies), reply.caller
    match route:
        case routes.Leave():
            table = await lobbies.leave(caller)
        case routes.SwitchTeam():
            table = await lobbies.switch_team(caller)
        case routes.TakeColour(colour=colour):
            table = await lobbies.take_colour(caller, known(colour, COLOURS))
        case routes.AddComputer(level=level):
            table = await lobbies.add_computer(caller, known(level, LEVELS))
        case routes.RemovePlayer(colour=colour, user=user):
            table = await lobbies.remove(caller, colour, user or None)
        case routes.WithdrawInvitation(user=user):
            table = await lobbies.withdraw_invitation(caller, user)
        case routes.SetOption(name=name, value=value):
            value = known(value, STYLES) if name == "style" else value
            table = await lobbies.set_option(caller, name, value)
        case _:
            table = await lobbies.join(caller)
    await update_tapped(reply, table)


@handles(routes.Cancel)
async def tap_cancel(reply: Reply, route: routes.Cancel) -> None:
    await _hosted_lobby(reply)
    question = "Close this lobby for everyone?"
    await reply.ask_to_confirm(question, routes.ConfirmCancel(route.game_id))


@handles(routes.ConfirmCancel)
async def confirm_cancelling(reply: Reply) -> None:
    await announce(reply, await reply.part(Lobbies).cancel(reply.caller))


async def _hosted_lobby(reply: Reply) -> Table:
    table, _ = await reply.table()
    table.require_lobby()
    await reply.bot.servers.require_host(table, reply.caller)
    return table


@handles(routes.ShowOption)
async def tap_option(reply: Reply, route: routes.ShowOption) -> None:
    await update_tapped(reply, await _hosted_lobby(reply), changing=route.name)


@more_of_mine
async def my_invitations(reply: Reply) -> list[str]:
    rows = await games.of_member(reply.bot.database.reads, reply.user, is_open=True)
    return [
        f"✉️ {inviter(table)} invites you to {as_text(table.title)}: {table.link}"
        for table in await reply.bot.tables.readable(rows)
        if table.status == "lobby" and reply.user in table.awaited
    ]
