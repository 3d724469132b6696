import random
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.engine.events import TimedOut, TurnStarted
from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from tests.offline import labels


def headings(club, member):
    return [dm.content.split("**")[1] for dm in club.dms(member)]


async def test_a_player_is_reminded_three_times_and_then_their_turn_is_played(club):
    await club.start(2)
    first, second = await club.in_turn_order()
    assert f"<t:{int(club.now() + DAY)}:R>" in club.dms(first)[0].content
    await club.wait(hours=11, minutes=59)
    assert len(club.dms(first)) == 1
    await club.wait(hours=12)
    assert headings(club, first) == [
        "It's your turn",
        "Half of your time is gone",
        "Your time is nearly up",
    ]
    assert await club.on_turn() is first
    await club.wait(minutes=1)
    assert await club.on_turn() is second
    assert club.said("Time ran out")


async def test_a_live_clock_ignores_quiet_hours_and_sends_one_reminder(club):
    for member in (club.ada, club.bob):
        await club.slash(member, "risk settings", timezone="UTC", quiet="23:00-07:00")
    await club.start(2, rules="clock=10 min")
    first, second = await club.in_turn_order()
    assert "an hour or more" in (await club.slash(first, "risk holiday", length="1d")).content
    await club.wait(minutes=10)
    # The second is the offer of a slow clock.
    assert headings(club, first) == ["It's your turn", "Classic Risk"]
    assert await club.on_turn() is second


async def test_running_out_of_time_after_a_conquest_moves_in_and_draws_the_card(club):
    await club.start(2, rules="clock=1h")
    first, _ = await club.arrange({"Alaska": 30})
    await club.slash(first, "attack", "Alaska Kamchatka blitz")
    await club.wait(hours=1)
    game = await club.game()
    assert game.armies["Kamchatka"] == 3
    assert len(game.hands[game.players[0]]) == 1


async def test_missed_turns_place_their_armies_where_the_standing_orders_say(club):
    await club.start(2, rules="clock=1h")
    first, _ = await club.arrange({"Alaska": 1, "Peru": 1}, to_place=3)
    await club.slash(first, "risk settings", reinforce="peru", defence=1)
    await club.wait(hours=1)
    await club.pass_turn()
    await club.wait(hours=1)
    game = await club.game()
    assert (game.armies["Alaska"], game.armies["Peru"]) == (1, 7)
    assert game.orders_of(game.players[0]).defence_dice == 1
    assert "missed two turns in a row" in club.dms(first)[-1].content


async def test_a_turn_that_starts_at_night_waits_for_the_morning(club):
    for member in (club.ada, club.bob):
        await club.slash(member, "risk settings", timezone="Moscow", quiet="11pm-8am")
    # It is now three in the morning in Moscow.
    await club.start(2, rules="clock=4h")
    first = await club.on_turn()
    assert await club.deadline() == club.now() + (5 + 4) * HOUR
    await club.wait(hours=4, minutes=59)
    assert not club.dms(first)
    await club.wait(minutes=1)
    assert headings(club, first) == ["It's your turn"]


async def test_moving_quiet_hours_about_cannot_hold_up_a_turn(club):
    await club.start(2, rules="clock=4h")
    first, began = await club.on_turn(), club.now()
    await club.slash(first, "risk settings", timezone="UTC", quiet="0-10")
    assert await club.deadline() == began + 14 * HOUR
    await club.wait(hours=9)
    reply = await club.slash(first, "risk settings", quiet="9-19")
    assert "from your next turn" in reply.content
    assert await club.deadline() == began + 14 * HOUR


async def test_when_the_turn_passes_twice_in_a_minute_both_players_are_told(club):
    await club.start(3)
    await club.pass_turn()
    await club.pass_turn()
    assert [headings(club, member) for member in club.members[:3]] == [["It's your turn"]] * 3


async def test_undoing_the_end_of_a_turn_tells_both_players_and_wins_no_time(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 5, "Alberta": 1})
    deadline = await club.deadline()
    await club.wait(hours=2)
    await club.slash(first, "fortify", "Alaska Alberta 2")
    await club.slash(first, "undo")

    assert "not your turn after all" in club.dms(second)[-1].content
    assert headings(club, first) == ["It's your turn"] * 2
    assert await club.deadline() == deadline
    await club.wait(hours=13)
    assert len(club.dms(second)) == 2


async def test_the_first_clock_starts_with_the_first_turn_and_idle_lobbies_close(club):
    await club.slash(club.ada, "risk new")
    await club.slash(club.bob, "risk join")
    await club.wait(days=2)
    await club.slash(club.ada, "risk start")
    assert await club.deadline() == club.now() + DAY

    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.cy, "risk new")
    await club.wait(days=7)
    assert (await club.table()).closed == "idle"
    assert "stood idle" in club.dms(club.cy)[-1].content


async def test_the_clock_stops_while_the_bot_is_down_during_a_pause_and_on_holiday(club):
    await club.start(2)
    first, deadline = await club.on_turn(), await club.deadline()
    await club.wait(hours=1)
    await club.restart(down_for=3 * DAY)
    assert await club.deadline() == deadline + 3 * DAY

    await club.slash(club.ada, "riskmod pause")
    assert "paused" in (await club.slash(first, "place", "t1")).content
    await club.wait(days=2)
    await club.slash(club.ada, "riskmod resume")
    assert await club.deadline() == deadline + 5 * DAY

    await club.slash(first, "risk holiday", length="6 days")
    assert await club.deadline() == deadline + 11 * DAY
    await club.wait(days=1)
    await club.slash(first, "risk holiday", length="off")
    assert await club.deadline() == deadline + 6 * DAY
    assert (
        "6 days of holiday left" in (await club.slash(first, "risk holiday", length="7d")).content
    )
    assert await club.on_turn() is first


async def test_a_six_player_game_in_which_nobody_acts_is_abandoned(club):
    await club.start(6, rules="clock=1h setup=deal")
    await club.wait(hours=19)
    table = await club.table()
    assert table.status == "finished"
    assert table.game.outcome.winners == ()
    assert all("abandoned" in club.dms(member)[-1].content for member in club.members)


async def test_a_six_player_game_in_which_only_one_acts_is_won_by_that_one(club):
    await club.start(6, rules="clock=10m")
    keen = (await club.table()).colour_of(club.cy.id)
    while len((game := await club.game()).lapsed) + len(game.out) < 5:
        if game.waiting_for == (keen,):
            await club.fast_forward(lambda game: game.waiting_for != (keen,))
        else:
            await club.wait(minutes=10)
    assert any("seat has lapsed" in dm.content for dm in club.dms(club.ada))
    await club.fast_forward(lambda game: game.outcome)
    assert (await club.game()).outcome.winners == (keen,)


async def test_a_lapsed_seat_is_taken_up_by_its_player_a_newcomer_or_a_computer(club):
    await club.start(4, rules="clock=10m")
    while len((await club.game()).lapsed) < 3:
        await (club.pass_turn() if await club.on_turn() is club.ada else club.wait(minutes=10))

    assert "in play again" in (await club.slash(club.bob, "risk join")).content
    assert "took over" in (await club.slash(club.eve, "risk join")).content
    await club.slash(club.ada, "risk computer")
    table = await club.table()
    assert not table.game.lapsed
    assert {seat.user for seat in table.seats} == {club.ada.id, club.bob.id, club.eve.id, None}
    assert "no seat has lapsed" in (await club.slash(club.fay, "risk join")).content


async def test_a_player_with_closed_dms_is_pinged_and_told_once_how_to_get_them(club):
    for member in (club.ada, club.bob):
        club.close_dms(member)
    await club.start(2)
    first = await club.on_turn()
    await club.pass_turn()
    await club.pass_turn()
    pings = club.said(f"{first.mention} It's your turn")
    assert ["Privacy Settings" in ping.content for ping in pings] == [True, False]
    assert all([user.id for user in ping.mentions] == [first.id] for ping in pings)
    assert labels(pings[0]) == ["Take my turn"]


async def test_each_player_is_reminded_in_the_way_that_they_chose(club):
    ways = dict(zip(club.members, ("dm", "ping", "both", "neither"), strict=False))
    for member, way in ways.items():
        await club.slash(member, "risk settings", reminders=way)
    await club.start(4)
    for _ in range(3):
        await club.pass_turn()
    heard = [(len(club.dms(m)), len(club.said(f"{m.mention} It's your"))) for m in ways]
    assert heard == [(1, 0), (0, 1), (1, 1), (0, 0)]

    await club.ada.user.click(club.dms(club.ada)[0], label="Turn off DMs")
    assert "By a ping" in (await club.slash(club.ada, "risk settings")).content


async def test_a_game_without_a_clock_does_not_wait_for_ever_on_someone_who_left(club):
    await club.start(3, rules="clock=off")
    gone, second, _ = await club.in_turn_order()
    club.guild.remove_member(gone)
    await club.wait(days=1, minutes=1)
    assert await club.on_turn() is second
    assert club.said(f"**{gone.name}** has left the server")
    assert gone.name in (await club.slash(second, "status")).content


async def test_bad_settings_are_refused_and_change_nothing(club):
    await club.start(2)
    before = (await club.slash(club.ada, "risk settings")).content
    for options, cause in [
        ({"timezone": "Atlantis", "reminders": "ping"}, "not a time zone"),
        ({"quiet": "22-8"}, "give your `timezone`"),
        ({"timezone": "Paris", "quiet": "8-22"}, "up to 10 hours"),
        ({"timezone": "Paris", "reinforce": "Narnia, Peru"}, "`narnia`"),
    ]:
        assert cause in (await club.slash(club.ada, "risk settings", **options)).content
    assert (await club.slash(club.ada, "risk settings")).content == before


async def test_my_games_say_where_it_is_my_turn(club):
    await club.start(2)
    first, second = await club.in_turn_order()
    assert "your turn" in (await club.slash(first, "risk games")).content
    assert f"**{first.name}** since" in (await club.slash(second, "risk games")).content
    assert "no game" in (await club.slash(club.fay, "risk games")).content


class Weather:
    """Makes a share of the bot's messages fail, before or after Discord has taken them."""

    def __init__(self, club, monkeypatch):
        self.rng, self.failures, self.taken_but_lost = random.Random(3), 0, []
        transport = type(club.bot.http)
        request = transport.request

        async def unreliable(http, route, **arguments):
            if (
                route.method != "POST"
                or not route.path.endswith("/messages")
                or self.rng.random() > 0.3
            ):
                return await request(http, route, **arguments)
            self.failures += 1
            kind = self.rng.choice([429, 500, 503, "dropped", "answer lost"])
            if kind == "answer lost":
                self.taken_but_lost.append(await request(http, route, **arguments))
            if isinstance(kind, str):
                raise aiohttp.ServerDisconnectedError
            raise discord.HTTPException(SimpleNamespace(status=kind, reason="Trouble"), "")

        monkeypatch.setattr(transport, "request", unreliable)


@pytest.mark.slow
async def test_a_fortnight_of_restarts_and_failures_announces_every_turn_and_cuts_none_short(
    club, monkeypatch
):
    weather, rng = Weather(club, monkeypatch), random.Random(1)
    club.close_dms(club.cy)
    await club.start(3)
    began, outages = club.now(), []
    while club.now() < began + 14 * DAY:
        go, member = (await club.game()).go.number, await club.on_turn()
        await club.wait(hours=rng.randint(2, 20))
        if rng.random() < 0.3:
            outages.append((club.now(), down_for := rng.randint(1, 30) * HOUR))
            await club.restart(down_for)
        if (await club.game()).missed or rng.random() < 0.6:
            await club.pass_turn()
        while (await club.game()).go.number == go:
            await club.wait(hours=1)
    await club.wait(hours=2)

    table = await club.table()
    turns, timeouts, started = [], 0, 0
    for entry in await club.bot.tables.history(table).standing():
        for event in entry.events:
            if isinstance(event, TimedOut):
                down = sum(length for at, length in outages if started <= at <= entry.at)
                assert DAY <= entry.at - started - down < DAY + MINUTE
                timeouts += 1
            elif isinstance(event, TurnStarted):
                turns.append(table.seat(event.player).user)
                started = entry.at
    assert min(timeouts, len(outages), len(weather.taken_but_lost)) > 0
    assert weather.failures > 10

    unanswered = {int(message["id"]) for message in weather.taken_but_lost}
    for member in club.members[:3]:
        messages = club.said(f"{member.mention} It's your turn") + club.dms(member)
        calls = [m for m in messages if "It's your turn" in m.content and m.id not in unanswered]
        assert len(calls) == turns.count(member.id)


async def test_a_failed_ping_that_waits_for_the_morning_holds_up_nothing_else(club):
    for member in (club.ada, club.bob):
        await club.slash(
            member, "risk settings", reminders="ping", timezone="UTC", quiet="0:01-10:00"
        )
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503, times=4)
    await club.start(2)
    await club.wait(minutes=5)
    first = await club.on_turn()
    await club.tap(first, await club.slash(first, "turn"), "+")
    assert club.said("placed")


async def test_what_waits_through_the_night_is_sent_as_things_stand_in_the_morning(club):
    for member in club.members[:3]:
        await club.slash(member, "risk settings", timezone="UTC", quiet="0-8")
    await club.start(3)
    first, *others = await club.in_turn_order()
    kicked = next(member for member in others if member is not club.ada)
    await club.slash(first, "risk settings", reminders="ping")
    await club.slash(kicked, "risk settings", reminders="dm")
    await club.confirm(club.ada, "riskmod kick", player=kicked)
    await club.confirm(club.ada, "riskmod rollback")
    await club.confirm(club.ada, "riskmod replace", player=kicked, substitute=kicked)
    await club.wait(hours=8)
    assert len(club.said(f"{first.mention} It's your turn")) == 1
    assert not club.dms(kicked)


async def test_the_end_of_a_turn_is_undone_only_once_and_only_soon(club):
    await club.start(2)
    first, second = await club.arrange({"Alaska": 5, "Alberta": 1})
    for command, order in [
        ("fortify", "Alaska Alberta 1"),
        ("undo", None),
        ("fortify", "Alaska Alberta 2"),
    ]:
        await club.slash(first, command, order)
    assert "undone once" in (await club.slash(first, "undo")).content
    await club.pass_turn()
    await club.wait(minutes=6)
    assert "within five minutes" in (await club.slash(second, "undo")).content


async def test_an_extension_brings_its_own_reminders(club):
    await club.start(2, rules="clock=8h")
    first = await club.on_turn()
    await club.wait(hours=7, minutes=30)
    await club.slash(club.ada, "riskmod extend", duration="2h")
    await club.wait(hours=2)
    assert headings(club, first).count("Your time is nearly up") == 2


async def test_computers_wait_a_turn_for_the_last_person_to_take_their_seat_back(club):
    await club.slash(club.ada, "risk new", rules="clock=10m")
    for _ in range(2):
        await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk start")
    await club.wait(minutes=35)
    assert (await club.game()).lapsed
    await club.slash(club.ada, "risk join")
    assert await club.on_turn() is club.ada
    await club.wait(hours=2)
    assert (await club.game()).outcome
