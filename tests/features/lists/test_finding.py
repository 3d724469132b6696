"""Find me a game: a seat that needs a player, or else an open table."""

import asyncio

import discord

from bot.engine import Refusal, Resign
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from bot.features.lobby import limits
from bot.features.lobby.lobbies import Lobbies
from bot.tables import Caller
from tests.features.learning.test_first_minute import invited
from tests.features.seats.test_seats import tap_in_dm
from tests.offline import labels


async def tables_of(club):
    return sorted(await club.bot.tables.open_in(club.guild.id), key=lambda table: table.id)


async def lapse(club, member):
    async with club.change() as change:
        change.act(Vacate(change.table.colour_of(member.id)), "table")


async def test_a_newcomer_is_seated_by_one_tap_on_the_hello(club):
    hello = await invited(club)
    answer = await club.tap(club.bob, hello, "Find me a game")

    (table,) = await tables_of(club)
    assert answer.ephemeral and "1 of 4" in answer.content
    assert table.seat_of(club.bob.id) and table.host is None and table.channel != club.channel.id


async def test_four_fill_a_table_under_the_servers_rules_and_the_fifth_opens_the_next(club):
    await club.slash(club.ada, "riskmod settings", rules="sets=fixed private=on players=6")
    await club.slash(club.fay, "risk new")
    for member in club.members[:5]:
        await club.slash(member, "risk find")
    assert "waiting at a table already" in (await club.slash(club.eve, "risk find")).content

    hosted, full, following = await tables_of(club)
    assert (len(hosted.seats), full.status, len(following.seats)) == (1, "playing", 1)
    assert (full.options["sets"], full.options["private"]) == ("fixed", "off")
    assert all(club.dms(member) for member in club.members[:4])


async def test_nobody_hosts_it_and_after_a_day_those_in_it_can_start(club):
    for member in club.bob, club.cy, club.dee:
        await club.slash(member, "risk find")
    (thread,) = club.channel.threads
    await club.bob.slash(thread, "risk leave")
    assert (await tables_of(club))[0].host is None
    assert "once it is full" in (await club.cy.slash(thread, "risk start")).response.content
    assert "moderator" in (await club.cy.slash(thread, "risk computer")).response.content

    await club.wait(days=1, minutes=1)
    assert labels(club.dms(club.dee)[-1])[:2] == ["Start with 2", "Start with computers"]
    assert "moderator" in (await club.eve.slash(thread, "risk start")).response.content
    await tap_in_dm(club.cy, club.dms(club.cy)[-1], "Start with computers")
    (table,) = await tables_of(club)
    assert table.status == "playing" and sum(bool(seat.computer) for seat in table.seats) == 2


async def test_it_closes_when_the_last_one_leaves(club):
    await club.slash(club.bob, "risk find")
    await club.bob.slash(club.channel.threads[0], "risk leave")

    assert not await tables_of(club)


async def test_a_seat_that_needs_a_player_is_offered_first_and_only_one_gets_it(club):
    await club.start(3)
    await lapse(club, club.cy)
    offers = [await club.slash(member, "risk find") for member in (club.dee, club.eve)]
    assert labels(offers[0]) == ["Take that seat", "A new game instead"]

    assert "You have a seat" in (await club.tap(club.dee, offers[0], "Take")).content
    assert "has been taken" in (await club.tap(club.eve, offers[1], "Take")).content
    assert club.said("**dee** took over")


async def test_whoever_let_a_seat_lapse_waits_unless_they_take_it_back(club):
    await club.start(4, rules="clock=off")
    for member in club.bob, club.cy:
        await lapse(club, member)
        assert "lately lapsed" in (await club.slash(member, "risk find")).content

    async with club.change() as change:
        change.act(TakeUpSeat(change.table.colour_of(club.bob.id)), "table")
    assert "You have a seat" in (await club.slash(club.bob, "risk find")).content
    await club.slash(club.eve, "risk join")
    await club.wait(days=3, minutes=1)
    assert "You have a seat" in (await club.slash(club.cy, "risk find")).content


async def test_the_dm_of_a_player_who_is_out_and_the_ending_lead_to_the_next_game(club):
    await club.start(3)
    first, second, third = await club.arrange({"Brazil": 40}, {"Peru": 1})
    await club.slash(first, "attack", "Brazil Peru blitz move all")
    assert "1 of 4" in (await tap_in_dm(second, club.dms(second)[-1], "Find me a game")).content

    async with club.change() as change:
        change.act(Resign(change.table.colour_of(third.id)))
    assert "2 of 4" in (await club.tap(third, club.said("wins")[-1], "Find me a game")).content


async def test_of_two_who_take_the_last_seat_at_once_one_is_seated(club):
    for member in club.members[:3]:
        await club.slash(member, "risk find")
    (table,) = await tables_of(club)
    callers = [
        Caller(m.id, m.name, m.name, table.channel, club.guild.id) for m in club.members[3:5]
    ]
    with club.env._bot_scope():
        joins = map(club.bot.parts[Lobbies].join, callers)
        results = await asyncio.gather(*joins, return_exceptions=True)
    await club.env.settle()

    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert len((await tables_of(club))[0].game.players) == 4


async def test_the_limits_on_games_and_threads_hold(club, monkeypatch):
    await club.start(2)
    club.let_members(create_public_threads=False)
    await club.env.settle()
    assert "may not make a thread" in (await club.slash(club.cy, "risk find")).content

    monkeypatch.setattr(limits, "MOST_GAMES", 1)
    assert "cannot open another" in (await club.slash(club.bob, "risk find")).content
    assert len(await tables_of(club)) == 1


async def test_it_seats_nobody_where_they_cannot_read(club):
    shut = {club.eve: discord.PermissionOverwrite(view_channel=False)}
    inner = club.guild.create_text_channel("inner", overwrites=shut)
    await club.bob.slash(inner, "risk find")
    await club.slash(club.eve, "risk find")

    assert [len(table.seats) for table in await tables_of(club)] == [1, 1]


async def test_an_open_table_of_teams_starts_short_only_with_computers_and_has_no_host_to_name(
    club,
):
    await club.slash(club.ada, "riskmod settings", rules="teams=2")
    for member in club.bob, club.cy, club.dee:
        await club.slash(member, "risk find")
    await club.wait(days=1, minutes=1)
    starts = [label for label in labels(club.dms(club.bob)[-1]) if label.startswith("Start")]
    assert starts == ["Start with computers"]

    await club.ada.slash(club.channel.threads[0], "risk invite", player=club.eve)
    assert "A moderator invites you" in (await club.slash(club.eve, "risk games")).content
