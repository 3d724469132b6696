"""`/risk find`, and **Find me a game**. Every answer is private."""

import discord
from msgspec.structs import replace

from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.features.finding import routes
from bot.features.finding.finder import Finder, at
from bot.features.lobby.opening import bring_in, require_bot_in_server
from bot.features.lobby.posts import refresh
from bot.features.seats.seating import Seating
from bot.features.turn.routes import TakeTurn
from bot.tables import Caller, Table
from bot.ui.controls import Button, Link
from bot.ui.formatting import as_text, format_round
from bot.ui.options import rules_in_brief
from languages import lazy, local_name, tr

_DMS = lazy("-# This turns on DMs about that game. `/risk settings` changes that.")


@command("risk find", lazy("Find me a game: a seat that needs a player, or an open table for four"))
async def find(reply: Reply) -> None:
    await find_game(reply, routes.FindGame())


async def _asker(reply: Reply, route: routes.FindGame) -> tuple[discord.Member, Caller]:
    """Who asks, as a member of the server that is meant, once it is known that they may."""
    await reply.defer()
    member, caller = reply.interaction.user, reply.caller
    if reply.guild:
        require_bot_in_server(reply)
    if not isinstance(member, discord.Member):
        guild = reply.bot.get_guild(route.guild)
        if not guild or await reply.bot.membership.ask(guild.id, reply.user) is False:
            raise Refusal(tr("One of us is no longer in that server. Use `/risk find` in another."))
        member, near = await guild.fetch_member(reply.user), guild.get_thread(route.channel)
        place = {"channel": route.channel, "parent_channel": near.parent_id if near else None}
        caller = replace(caller, name=member.display_name, guild=guild.id, **place)
    await reply.part(Finder).require_welcome(member)
    return member, caller


@handles(routes.FindGame, routes.FindNewGame)
async def find_game(reply: Reply, route: routes.FindGame) -> None:
    (member, caller), finder = await _asker(reply, route), reply.part(Finder)
    wants_any = not isinstance(route, routes.FindNewGame)
    if wants_any and (needy := await finder.seats_to_take_over(member)):
        await reply.update(_offer_of_a_seat(needy[0], route))
        return
    table = await finder.seat_at_open_table(member, caller)
    news = tr("That fills it, so it has started.") if table.game else _what_it_waits_for(table)
    await _welcome(reply, member, table, news)
    await refresh(reply, table)


def _offer_of_a_seat(table: Table, route: routes.FindGame) -> Outgoing:
    game = table.started()
    text = tr(
        "**{title}** in {link} needs a player for its {lapsed} seat. It is in {round}, with "
        "{living} left: {rules_in_brief}.",
        title=as_text(table.title),
        link=table.link,
        lapsed=local_name(game.lapsed[0]),
        round=format_round(game),
        living=len(game.living),
        rules_in_brief=rules_in_brief(table),
    )
    take = Button(
        tr("Take that seat"), routes.Substitute(route.guild, route.channel, table.id), "success"
    )
    other = Button(tr("A new game instead"), routes.FindNewGame(route.guild, route.channel))
    return Outgoing(f"{text}\n{_DMS}", [[take, other]])


def _what_it_waits_for(table: Table) -> str:
    later = tr("You can start it with fewer, or with computers.")
    if table.wait_to_fill:
        later = tr("If it is not full after a day, you can start it with fewer, or with computers.")
    return tr(
        "It has {seated} of {capacity}, and I will tell you when it starts. {later}",
        seated=len(table.seats),
        capacity=table.capacity,
        later=later,
    )


@handles(routes.Substitute)
async def substitute(reply: Reply, route: routes.Substitute) -> None:
    member, caller = await _asker(reply, route)
    needy = await reply.part(Finder).seats_to_take_over(member)
    if not (table := next((each for each in needy if each.id == route.game_id), None)):
        again = Button(tr("Find me a game"), routes.FindGame(route.guild, route.channel), "primary")
        await reply.update(
            Outgoing(tr("That seat has been taken, or its game is over."), [[again]])
        )
        return
    report = await reply.part(Seating).take_up(at(caller, table))
    await _welcome(reply, member, report.table, tr("You will hear when it is your turn."))


async def _welcome(reply: Reply, member: discord.Member, table: Table, news: str) -> None:
    seated = tr(
        "You have a seat in **{title}**, in {link}.", title=as_text(table.title), link=table.link
    )
    text = f"{seated} {news}\n{_DMS}"
    own = [Button(tr("My panel"), TakeTurn(table.id), "success")] if table.game else []
    await reply.update(Outgoing(text, [[*own, Link(tr("Open the game"), table.link)]]))
    if thread := member.guild.get_thread(table.channel):
        await bring_in(reply, thread)
