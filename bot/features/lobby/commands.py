"""Joining a lobby, changing it, and starting its game."""

import asyncio
from typing import Literal

import discord

from bot.ai import LEVELS
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.reply import as_player
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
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
from languages import lazy, listed, tr
from renderer import COLOURS

Level = Literal["simple", "strong", "expert"]


@command(
    "risk join", lazy("Join the lobby, or take up a lapsed seat. This turns on turn reminders")
)
async def join(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await announce(reply, await reply.part(Seating).take_up(reply.caller))
    else:
        table = await reply.part(Lobbies).join(reply.caller)
        await tell_of_change(reply, table, lazy("{member} joined.", member=reply.name))


@command(
    "risk invite",
    lazy("Host: invite members to the lobby. They are seated when they accept"),
    player=lazy("Whom to invite"),
    second=lazy("Another"),
    third=lazy("Another"),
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
    told = tr("You have invited {names}.", names=names)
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
    text = tr(
        "You have a seat in **{title}**, in <#{channel}>.",
        title=as_text(table.title),
        channel=table.channel,
    )
    if is_here and not reply.is_on_private_message:
        await tell_of_change(reply, table, lazy("{member} joined.", member=reply.name))
    else:
        await reply.update(Outgoing(text, [[Link(tr("Open the game"), table.link)]]))
        await refresh(reply, table)


@handles(routes.DeclineSeat)
async def decline_seat(reply: Reply) -> None:
    table = await reply.part(Lobbies).decline(reply.caller)
    await reply.privately(tr("You have declined. If you change your mind, tap **Join**."))
    await refresh(reply, table)


@command("risk leave", lazy("Leave the lobby"))
async def leave(reply: Reply) -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        raise Refusal(tr("The game has started. To leave it, use `/resign`."))
    table = await reply.part(Lobbies).leave(reply.caller)
    await tell_of_change(reply, table, lazy("{member} left.", member=reply.name))


@handles(routes.Start)
@command("risk start", lazy("Host: start the game"))
async def start(reply: Reply) -> None:
    await announce(reply, await reply.part(Lobbies).start(reply.caller))


@handles(routes.StartWithComputers)
async def start_with_computers(reply: Reply) -> None:
    await announce(reply, await reply.part(Lobbies).start(reply.caller, with_computers=True))


@command("riskmod start", lazy("Start this channel's game"))
async def start_as_moderator(reply: Reply) -> None:
    await reply.bot.servers.require_moderator(reply.caller)
    await start(reply)


@command(
    "risk computer",
    lazy("Host: add a computer player to the lobby, or give it a lapsed seat"),
    level=lazy("How well it plays"),
)
async def computer(reply: Reply, level: Level = "strong") -> None:
    table, _ = await reply.table()
    if table.status == "playing":
        await announce(reply, await reply.part(Seating).give_to_computer(reply.caller, level))
    else:
        table = await reply.part(Lobbies).add_computer(reply.caller, level)
        await tell_of_change(
            reply, table, lazy("{member} added a computer player.", member=reply.name)
        )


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
    question = tr("Close this lobby for everyone?")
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
        tr(
            "✉️ {host} invites you to {title}: {link}",
            host=inviter(table),
            title=as_text(table.title),
            link=table.link,
        )
        for table in await reply.bot.tables.readable(rows)
        if table.status == "lobby" and reply.user in table.awaited
    ]
