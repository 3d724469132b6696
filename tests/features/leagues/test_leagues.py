"""Leagues, from the sign-up to the champion, whatever goes wrong on the way."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import discord
import pytest

from bot.engine import Refusal, Resign
from bot.engine.turn.endings import AgreeDraw
from bot.engine.turn.timeouts import TimeOut, Vacate
from bot.features.leagues.league import LONGEST_HOLD
from bot.features.leagues.posts import LeaguePoster
from bot.features.leagues.rounds import Rounds
from bot.features.leagues.runner import LeagueRunner
from bot.features.leagues.store import LeagueStore
from db import servers
from tests.offline import labels, picture_of
from tests.tables.test_unreadable import sql


@pytest.fixture(autouse=True)
def same_seating(club, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "0" * 2 * size)


async def open_league(club, players, **options):
    """Its players are A, B, C and so on. Without pictures and DMs, the games are quick."""
    await club.grant_as_invited(attach_files=False)
    sign_up = await club.slash(club.ada, "riskmod league new", name="Cup", **options)
    club.players = {}
    for name in "ABCDEFGHIJKLM"[:players]:
        club.players[name] = member = club.guild.add_member(club.env.create_user(name))
        await club.bot.people.amend(member.id, reminders="neither")
        await club.tap(member, sign_up, "Join")
    return sign_up


async def start_league(club, players, **options):
    await open_league(club, players, **options)
    await club.slash(club.ada, "riskmod league start")


async def league_of(club):
    return await club.bot.parts[LeagueStore].numbered(1)


async def running(club):
    """By its players' names, each game of the round that is still going."""
    matches = (await league_of(club)).unfinished
    tables = [await club.bot.tables.numbered(match.game) for match in matches if match.game]
    return {"".join(sorted(seat.name for seat in table.seats)): table for table in tables}


async def finish(club, *tables):
    """Whoever comes first in the alphabet wins: the others resign, from the last."""
    for table in tables:
        async with club.change(table.channel) as change:
            present = [s for s in change.table.seats if s.colour not in change.table.game.lapsed]
            lapsed = [s for s in change.table.seats if s not in present]
            for seat in [*lapsed, *sorted(present, key=lambda seat: seat.name)[:0:-1]]:
                change.act(Resign(seat.colour))


async def let_lapse(club, table, name):
    """That player's time runs out three times. The others' turns are skipped."""
    colour = next(seat.colour for seat in table.seats if seat.name == name)
    for _ in range(3):
        async with club.change(table.channel) as change:
            while (on_turn := change.table.game.waiting_for[0]) != colour:
                change.act(TimeOut(on_turn, counts=False))
        await club.wait(minutes=5, seconds=1)


async def delete(club, channel):
    club.env.backend.delete_channel(channel)
    await club.env.settle()


def thread_of(club, table):
    return next(thread for thread in club.channel.threads if thread.id == table.channel)


def standings_in(message):
    return [line for line in message.content.splitlines() if line[0].isdigit()]


async def test_thirteen_players_finish_three_rounds_unattended(club):
    await start_league(club, 13, rules="clock=5m")
    games = await running(club)
    assert list(games) == ["BCIL", "AKM", "EHJ", "DFG"]
    await finish(club, games["BCIL"], games["AKM"], games["EHJ"])
    await club.restart(down_for=600)
    await let_lapse(club, games["DFG"], "D")
    await finish(club, games["DFG"])

    games = await running(club)
    assert list(games) == ["ABEF", "CGHK", "IJLM"]
    question = await club.ada.slash(thread_of(club, games["IJLM"]), "riskmod reset")
    await club.tap(club.ada, question.response, "Confirm")
    await club.restart()
    await finish(club, games["ABEF"], games["CGHK"])
    await club.wait(days=1, minutes=1)

    games = await running(club)
    assert list(games) == ["ACEI", "BGHM", "FJKL"]
    await delete(club, games["FJKL"].channel)
    moved = (await running(club))["FJKL"]
    assert moved.id == games["FJKL"].id and not moved.paused
    assert "goes on here" in thread_of(club, moved).last_message.content
    await finish(club, games["ACEI"], games["BGHM"], moved)

    # Tables of four give 12, 8, 4 and 0, and of three 12, 6 and 0. The reset game gives 6 each.
    # In brackets, where it breaks a tie, is the mean of the opponents' points.
    (ending,) = club.said("A is the champion of Cup")
    assert standings_in(ending) == [
        "1. A **36**, 3 wins",  # 12 + 12 + 12
        "2. B **32**, 2 wins",  # 12 + 8 + 12
        "3. C **28**, 1 win",  # 8 + 12 + 8
        "4. F **24**, 2 wins",  # 12 + 0 + 12
        "5. G **22**",  # 6 + 8 + 8
        "6. E **20**, 1 win",  # 12 + 4 + 4
        "7. H **14**",  # 6 + 4 + 4 (154 / 8)
        "8. J **14**",  # 0 + 6 + 8 (96 / 8)
        "9. I **10**",  # 4 + 6 + 0 (176 / 9)
        "10. K **10**",  # 6 + 0 + 4 (150 / 8)
        "11. M **6**",  # 0 + 6 + 0 (144 / 8)
        "12. L **6**",  # 0 + 6 + 0 (148 / 9)
        "13. D **0**, dropped out",
    ]
    assert len(club.said("results of round")) == len(club.said("has begun")) == 3
    assert standings_in(await club.slash(club.bob, "risk league")) == standings_in(ending)


async def test_members_join_and_leave_by_the_sign_ups_buttons(club):
    sign_up = await open_league(club, 1)
    assert "Joining turns on reminders" in sign_up.content
    assert "takes two" in (await club.slash(club.ada, "riskmod league start")).content
    assert "already joined" in (await club.tap(club.players["A"], sign_up, "Join")).content
    listed = await club.slash(club.bob, "risk open")
    await club.tap(club.bob, await club.tap(club.bob, listed, "🏆 Cup"), "Join")
    await club.tap(club.cy, sign_up, "Join")
    await club.tap(club.players["A"], sign_up, "Leave")
    assert "**Players** (2): bob, cy" in sign_up.content

    for command in ("start", "end"):
        assert "for moderators" in (await club.slash(club.bob, f"riskmod league {command}")).content
    await club.slash(club.ada, "riskmod league start")
    assert labels(sign_up) == ["Standings", "Join"]
    assert all(len(club.dms(member)) == 1 for member in (club.bob, club.cy))
    shown = await club.tap(club.eve, sign_up, "Standings")
    assert "**Table 1**" in shown.content and (await picture_of(shown)).width == 1000


async def test_a_league_that_could_not_end_or_be_seated_is_refused(club):
    for options, cause in [
        ({"rules": "clock=off"}, "need a clock"),
        ({"rules": "teams=2"}, "no `teams`"),
        ({"rules": "ends=in 3 days"}, "not `ends`"),
        ({"table": 5, "game": "drunken"}, "for 2 to 4 players"),
        ({"rounds": 13}, "1 to 12 rounds"),
        ({"name": " \u200b"}, "needs a name"),
    ]:
        refusal = await club.slash(club.ada, "riskmod league new", **{"name": "Cup"} | options)
        assert refusal.ephemeral and cause in refusal.content
    assert "no league" in (await club.slash(club.bob, "risk league")).content

    await club.slash(club.ada, "riskmod settings", rules="clock=off teams=2")
    sign_up = await club.slash(club.ada, "riskmod league new", name="@here *Cup*")
    assert "@\u200bhere \\*Cup\\*" in sign_up.content
    assert {"clock": "24h", "rounds": "15"}.items() <= (await league_of(club)).options.items()
    assert "already has" in (await club.slash(club.ada, "riskmod league new", name="B")).content


async def test_those_who_withdraw_leave_the_server_or_are_forgotten_are_not_seated_again(club):
    await start_league(club, 5, table=5, rounds=2)
    a, b, c = (club.players[name] for name in "ABC")
    question = await club.tap(a, await club.slash(a, "risk league"), "Withdraw")
    await club.tap(a, question, "Confirm")
    club.guild.remove_member(b)
    await club.confirm(c, "risk forget")
    await finish(club, *(await running(club)).values())
    assert list(await running(club)) == ["DE"]
    assert standings_in(await club.slash(club.bob, "risk league"))[2:] == [
        "3. A **12**, 1 win, withdrew",
        "4. B **9**, left the server",
        "5. Former player **6**, withdrew",
    ]
    with closing(sqlite3.connect(club.bot.database.path)) as database:
        stored = database.execute("SELECT * FROM leagues, league_members").fetchall()
    assert str(a.id) in str(stored) and str(c.id) not in str(stored)


async def test_without_the_permission_for_threads_the_games_take_turns_in_the_channel(club):
    await open_league(club, 4, table=2, rounds=1)
    await club.grant_only(discord.Permissions(274878024704, attach_files=False))
    await club.slash(club.ada, "riskmod league start")
    assert len(club.said("I need Create Public Threads")) == 1
    for _ in range(2):
        (table,) = (await running(club)).values()
        assert table.channel == club.channel.id
        await finish(club, table)
    assert club.said("is the champion")


async def test_a_game_that_cannot_go_on_is_scored_as_it_stands(club):
    await start_league(club, 2, rounds=1)
    (table,) = (await running(club)).values()
    club.env.backend.edit_channel(table.channel, {}, thread_metadata={"locked": True})
    await club.env.settle()
    await club.restart(down_for=LONGEST_HOLD)
    assert await running(club)

    async with club.bot.parts[LeagueStore].change(1) as league:
        league.current[0].held_since -= LONGEST_HOLD
    await club.wait(hours=1, minutes=1)
    assert (await club.bot.tables.numbered(table.id)).closed == "stalled"
    assert club.said("scored as it stood") and club.said("is the champion")


async def test_a_league_does_not_sleep_through_a_clock_that_went_back(club):
    await start_league(club, 2)
    await club.restart(clock_step=-100 * LONGEST_HOLD)
    query = "SELECT due_at FROM outbox WHERE CAST(letter AS TEXT) LIKE '%RunLeague%'"
    ((wake_at,),) = sql(club, query)
    assert wake_at < club.now() + LONGEST_HOLD


async def test_a_moderator_ends_it_early_and_the_unfinished_round_does_not_count(club):
    await start_league(club, 4, table=2)
    await finish(club, *(await running(club)).values())
    done, left = (await running(club)).values()
    await finish(club, done)
    await club.confirm(club.ada, "riskmod league end")
    (ending,) = club.said("is the champion")
    assert "With 12 points in 1 round" in ending.content
    await finish(club, left)
    assert len(club.said("has begun")) == 2

    async with club.bot.database.transaction() as queries:
        await servers.delete(queries, club.guild.id)
        assert not await queries.rows("SELECT id FROM leagues UNION SELECT 1 FROM league_members")


@pytest.mark.parametrize(
    ("owner", "step"), [(Rounds, "give_channel"), (Rounds, "_new_game"), (LeaguePoster, "announce")]
)
async def test_a_step_that_is_cut_off_is_repeated_without_harm(club, monkeypatch, owner, step):
    """The thread or the game has been made, but the league has not been saved."""
    await open_league(club, 4, table=2)
    whole = getattr(owner, step)

    async def cut_off(*arguments):
        if step == "_new_game":
            await whole(*arguments)
        raise OSError

    with monkeypatch.context() as patched:
        patched.setattr(owner, step, cut_off)
        await club.slash(club.ada, "riskmod league start")
    await club.restart()
    await club.wait(minutes=3)
    assert len(await running(club)) == len(club.channel.threads) == 2
    assert len(await club.bot.tables.open_in(club.guild.id)) == 2
    assert len(club.said("has begun")) == 1


async def test_a_seat_that_lapsed_in_the_round_that_does_not_count_is_not_held_against_them(club):
    await start_league(club, 4, table=2, rules="clock=5m")
    done, other = (await running(club)).values()
    await club.ada.slash(thread_of(club, other), "riskmod pause")
    await let_lapse(club, done, done.seats[0].name)
    await finish(club, done)
    assert len((await league_of(club)).remaining) == 3
    await club.confirm(club.ada, "riskmod league end")
    assert len((await league_of(club)).remaining) == 4


async def test_a_game_that_outlives_its_league_is_not_lost_in_silence(club):
    await start_league(club, 2, table=2)
    (table,) = (await running(club)).values()
    await club.confirm(club.ada, "riskmod league end")
    await club.bot.people.amend(club.players["A"].id, reminders="dm")
    await delete(club, table.channel)
    assert "/riskmod move" in club.dms(club.players["A"])[-1].content


async def test_a_match_that_cannot_start_holds_up_no_other(club, monkeypatch):
    start_game = Rounds.start_game

    async def refuse_the_first(self, league_id, index):
        if not index:
            raise Refusal("Not this one.")
        await start_game(self, league_id, index)

    monkeypatch.setattr(Rounds, "start_game", refuse_the_first)
    await start_league(club, 4, table=2, rounds=1)
    (table,) = (await running(club)).values()
    await finish(club, table)
    for _ in range(4):
        await club.wait(days=1)
    assert [match.ending for match in (await league_of(club)).current] == ["void", "played"]
    assert club.said("is the champion")


async def test_a_league_whose_runs_failed_for_an_hour_goes_on_within_minutes(club):
    with patch.object(LeagueRunner, "run", side_effect=OSError("No route")):
        await start_league(club, 2)
        await club.wait(hours=1)
    assert not await running(club)
    await club.wait(minutes=3)
    assert await running(club)


async def test_a_league_waits_while_the_bot_is_not_connected(club):
    await open_league(club, 2)
    with patch.object(club.bot.uptime, "is_offline", True):
        await club.slash(club.ada, "riskmod league start")
        assert not await running(club)
    await club.wait(minutes=2)
    assert await running(club)


async def test_scenario_35_a_latecomer_plays_from_the_next_round_with_no_points_until_then(club):
    await start_league(club, 4, table=2, rounds=2)
    standings = await club.slash(club.eve, "risk league")
    assert "in round 2" in (await club.tap(club.eve, standings, "Join")).content
    assert "Cup" in (await club.slash(club.eve, "risk games")).content
    assert len(await running(club)) == 2

    await finish(club, *(await running(club)).values())
    assert any("eve" in names for names in await running(club))
    assert "eve **0**" in (await club.slash(club.eve, "risk league")).content
    assert "Join" not in labels(await club.slash(club.fay, "risk league"))
    (news,) = club.said("round 1 of 2 has begun")
    assert "last round" in (await club.tap(club.fay, news, "Join")).content


async def test_an_entrant_who_is_removed_or_kicked_is_not_seated_again(club):
    sign_up = await open_league(club, 6, table=3, rounds=3)
    a, b, c = (club.players[name] for name in "ABC")
    await club.confirm(club.ada, "riskmod league remove", player=a)
    assert "removed you" in (await club.tap(a, sign_up, "Join")).content
    assert "moderators" in (await club.slash(b, "riskmod league remove", player=c)).content
    await club.slash(club.ada, "riskmod league start")

    await club.confirm(club.ada, "riskmod league remove", player=b)
    table = next(table for names, table in (await running(club)).items() if "C" in names)
    question = (await club.ada.slash(thread_of(club, table), "riskmod kick", player=c)).response
    assert "out of the league too" in question.content
    await club.ada.click(question, label="Confirm")
    for table in (await running(club)).values():
        async with club.change(table.channel) as change:
            change.act(AgreeDraw(change.table.game.living[0]))

    assert list(await running(club)) == ["DEF"]


async def test_an_entrant_cannot_take_over_a_rivals_seat(club):
    await start_league(club, 6, table=3)
    (names, table), (others, _) = (await running(club)).items()
    async with club.change(table.channel) as change:
        change.act(Vacate(change.table.colour_of(club.players[names[0]].id)), "table")
    rival = club.players[others[0]]

    assert (
        "rival's game" in (await rival.slash(thread_of(club, table), "risk join")).response.content
    )
    assert "Take that seat" not in str(labels(await club.slash(rival, "risk find")))
    assert "Take that seat" in str(labels(await club.slash(club.eve, "risk find")))
