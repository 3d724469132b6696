"""A league scores each game as it went."""

import pytest

from bot.engine import Resign
from bot.engine.turn.timeouts import Vacate
from stand_in.seeding import eager
from tests.features.leagues.test_leagues import (
    finish,
    league_of,
    running,
    same_seating,
    standings_in,
    start_league,
    thread_of,
)

__all__ = ["same_seating"]


async def in_thread(club, member, table, command, **options):
    """The reply, after confirming if the bot asks."""
    reply = (await member.slash(thread_of(club, table), command, **options)).response
    return await club.tap(member, reply, "Confirm") if "Confirm" in str(reply.components) else reply


async def points(club):
    lines = standings_in(await club.slash(club.bob, "risk league"))
    return {line.split()[1]: line.split(maxsplit=2)[2].replace("*", "") for line in lines}


async def take_dms(club):
    for member in club.players.values():
        await club.bot.people.amend(member.id, reminders="dm")


def told(club, name, words):
    return sum(words in dm.content for dm in club.dms(club.players[name]))


@pytest.mark.parametrize("rules", ["", "turns=together", "rounds=1"])
async def test_those_who_never_played_score_nothing_drop_out_and_are_told(club, rules):
    await start_league(club, 4, table=2, rounds=1, rules=f"clock=5m {rules}")
    (drawers, drawn), (absent, _) = (await running(club)).items()
    await take_dms(club)
    for name in drawers:
        await in_thread(club, club.players[name], drawn, "draw")
    for _ in range(5):
        await club.wait(minutes=5, seconds=1)

    expected = dict.fromkeys(drawers, "6") | dict.fromkeys(absent, "0, dropped out")
    assert await points(club) == expected
    assert club.said(f"{drawers[0]} is the champion")
    assert [told(club, name, "dropped out") for name in drawers + absent] == [0, 0, 1, 1]
    assert [told(club, name, "champion") for name in drawers + absent] == [1, 0, 0, 0]


async def test_an_abandoned_game_gives_no_points_and_no_champion(club):
    await start_league(club, 2, rounds=1, rules="clock=5m")
    (table,) = (await running(club)).values()
    for seat in table.seats:
        while (await club.bot.tables.numbered(table.id)).waiting_seats[0].colour != seat.colour:
            await club.wait(minutes=5, seconds=1)
        await in_thread(club, club.players[seat.name], table, "place", order="spread")
    while await running(club):
        await club.wait(minutes=5, seconds=1)
    assert {line[0] for line in (await points(club)).values()} == {"0"}
    assert club.said("has no champion")


async def test_a_reset_is_waited_for_and_the_restored_game_counts(club):
    await start_league(club, 2, rounds=1)
    (table,) = (await running(club)).values()
    question = (await club.ada.slash(thread_of(club, table), "riskmod reset")).response
    assert "league waits 1 day" in question.content
    await club.tap(club.ada, question, "Confirm")
    await club.wait(hours=23)
    assert not club.said("champion")
    assert "waiting to be restored" in (await club.slash(club.bob, "risk league")).content

    await in_thread(club, club.ada, table, "riskmod restore")
    await club.wait(hours=5)
    await finish(club, table)
    assert await points(club) == {"A": "12, 1 win", "B": "0"}


async def test_a_game_that_is_restored_after_the_wait_counts_while_the_league_lasts(club):
    await start_league(club, 2, rounds=2)
    (table,) = (await running(club)).values()
    await in_thread(club, club.ada, table, "riskmod reset")
    await club.wait(hours=25)
    assert await points(club) == {"A": "6", "B": "6"}
    await in_thread(club, club.ada, table, "riskmod restore")
    await finish(club, table)
    assert await points(club) == {"A": "12, 1 win", "B": "0"}


async def test_shared_points_alone_crown_nobody(club):
    await start_league(club, 2, rounds=1)
    await in_thread(club, club.ada, *(await running(club)).values(), "riskmod reset")
    await club.wait(hours=25)
    assert club.said("has no champion")


@pytest.mark.parametrize("way", ["withdraws", "leaves the server"])
async def test_a_leader_who_has_played_every_game_keeps_the_title(club, way):
    await start_league(club, 4, table=2, rounds=2)
    await finish(club, *(await running(club)).values())
    own, other = (await running(club)).values()
    await finish(club, own)
    leader = club.players["A"]
    if way == "withdraws":
        question = await club.tap(leader, await club.slash(leader, "risk league"), "Withdraw")
        await club.tap(leader, question, "Confirm")
    else:
        club.guild.remove_member(leader)
    await finish(club, other)
    (ending,) = club.said("A is the champion")
    assert standings_in(ending)[0].startswith("1. A **24**")


@pytest.mark.parametrize(("loser", "expected"), [("B", "0"), ("eve", "12, 1 win")])
async def test_a_game_against_a_substitute_is_scored_as_it_went(club, loser, expected):
    await start_league(club, 2, rounds=1)
    (table,) = (await running(club)).values()
    people = {"player": club.players["A"], "substitute": club.eve}
    await in_thread(club, club.ada, table, "riskmod replace", **people)
    async with club.change(table.channel) as change:
        change.act(Resign(next(seat.colour for seat in change.table.seats if seat.name == loser)))
    assert await points(club) == {"A": "0", "B": expected}


@pytest.mark.parametrize("rules", ["", "turns=together"])
async def test_holidays_hold_a_table_for_three_days_in_all(club, rules):
    await start_league(club, 4, rounds=1, rules=f"clock=7d {rules}")
    (table,) = (await running(club)).values()
    first, second, *_ = [club.players[table.seat(colour).name] for colour in table.game.players]

    async def game():
        return (await club.bot.tables.numbered(table.id)).game

    said = await in_thread(club, first, table, "risk holiday", length="2 days")
    assert "waits up to 3 days more" in said.content
    await club.wait(days=2, hours=6)
    await in_thread(club, first, table, "place", order="spread")
    await in_thread(club, first, table, "end")
    said = await in_thread(club, second, table, "risk holiday", length="7 days")
    assert "waits up to 1 day more" in said.content
    await club.restart(down_for=5 * 3600)
    await club.wait(hours=23)
    assert table.game.players[1] in (await game()).waiting_for
    await club.wait(hours=1, minutes=1)
    assert table.game.players[1] not in (await game()).waiting_for
    assert not (await game()).missed


async def test_four_holidays_one_after_another_hold_a_round_for_days_and_not_weeks(club):
    await start_league(club, 4, rounds=1)
    (table,) = (await running(club)).values()
    began = club.now()
    while (now := await club.bot.tables.numbered(table.id)).game.round == 1:
        if not (seat := now.waiting_seats[0]).holiday:
            await in_thread(club, club.players[seat.name], table, "risk holiday", length="7 days")
        await club.wait(hours=12)
    assert club.now() - began <= 6 * 24 * 3600
    assert not now.game.missed and not now.game.outcome


async def test_a_holiday_holds_an_ordinary_game_for_its_whole_length(club):
    await start_league(club, 2, rounds=1)
    (table,) = (await running(club)).values()
    await club.confirm(club.ada, "riskmod league end")
    on_turn = club.players[table.waiting_seats[0].name]
    await in_thread(club, on_turn, table, "risk holiday", length="5 days")
    await club.wait(days=5)
    assert (await club.bot.tables.numbered(table.id)).game.go == table.game.go


@pytest.mark.parametrize("step", [-10, -2 * 24 * 3600])
async def test_downtime_does_not_stall_a_game_even_after_the_clock_has_stepped_back(club, step):
    await start_league(club, 2, rounds=1)
    (table,) = (await running(club)).values()
    club.env.backend.edit_channel(table.channel, {}, thread_metadata={"locked": True})
    await club.env.settle()
    await club.wait(hours=3)
    await club.restart(down_for=4 * 24 * 3600)
    club.step_clock(seconds=step)
    await club.wait(hours=2)
    assert not (await club.bot.tables.numbered(table.id)).closed
    assert (await league_of(club)).status == "playing"


async def test_each_table_of_a_round_has_a_name_of_its_own(club):
    await start_league(club, 4, table=2)
    listed = (await club.slash(club.bob, "risk open")).content
    assert "Cup, game 1, table 1" in listed and "Cup, game 1, table 2" in listed


async def test_a_player_who_dropped_out_by_a_reset_is_back_if_they_play_the_restored_game(club):
    await start_league(club, 4, rounds=2, rules="clock=5m")
    (table,) = (await running(club)).values()
    first = table.seat(table.game.players[0])
    await club.wait(minutes=5, seconds=1)
    await in_thread(club, club.ada, table, "riskmod reset")
    await club.wait(hours=24, minutes=2)
    assert "dropped out" in (await points(club))[first.name]

    await in_thread(club, club.ada, table, "riskmod restore")
    async with club.change(table.channel) as change:
        while (game := change.table.game).round < 3:
            change.act(eager(game))
        for colour in game.players[1:]:
            change.act(Resign(colour))
    assert (await points(club))[first.name] == "12, 1 win"


async def test_a_draw_with_a_lapsed_rival_is_no_win_in_the_league_either(club):
    await start_league(club, 2, rounds=1, rules="clock=5m")
    (table,) = (await running(club)).values()
    async with club.change(table.channel) as change:
        while (game := change.table.game).round < 3:
            change.act(eager(game))
        change.act(Vacate(game.players[1]), "table")
    player = club.players[table.seat(game.players[0]).name]
    await in_thread(club, player, table, "draw")
    assert (await points(club))[player.name] == "12"
    assert "0 wins" in (await club.slash(player, "risk stats")).content
