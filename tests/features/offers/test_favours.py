"""Rules A9 to A12: more time, pauses, another clock, and passing a seat on."""

import asyncio

import pytest
from msgspec import json

from bot.archive.document import export_game
from bot.archive.errors import ExportError
from bot.archive.importing import checked_export
from bot.engine import Refusal
from bot.features.offers import settling
from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from bot.tables.table import encode_table
from bot.tables.unreadable import decode_table
from tests.features.seats.test_seats import begin, tap_in_dm
from tests.offline import labels


async def all_accept(club, maker, order, *others):
    offer = await club.slash(maker, "propose", order)
    for member in others:
        await club.tap(member, offer, "Accept")
    return offer


async def time_left(club):
    return await club.deadline() - club.now()


def about(seconds):
    return pytest.approx(seconds, abs=MINUTE / 2)


@pytest.mark.parametrize(("clock", "more"), [("2h", 2 * HOUR), ("3d", DAY)])
async def test_a_rival_gives_one_more_turns_time_once_a_turn(club, clock, more):
    first, second, third = await begin(club, 3, rules=f"clock={clock}")
    before = await time_left(club)

    assert not (await club.slash(second, "propose", "More time!")).ephemeral
    assert await time_left(club) == about(before + more)
    assert "more time" in club.dms(first)[-1].content
    assert "once this turn" in (await club.slash(third, "propose", "more time")).content
    assert (
        "No clock is running"
        in (await club.slash(first, "propose", f"more time for {third.name}")).content
    )
    assert "thanks to" in (await club.slash(third, "log")).content


async def test_a_player_asks_for_time_and_any_one_rival_gives_it_but_no_ally(club):
    first, second, ally, _ = await begin(club, 4, rules="teams=2")
    assert "your ally" in (await club.slash(ally, "propose", "more time")).content
    offer = await club.slash(first, "propose", "more time")
    assert "not yours to answer" in (await club.tap(ally, offer, "Accept")).content
    await club.tap(second, offer, "Accept")

    assert await time_left(club) == about(2 * DAY)


async def test_with_several_on_the_clock_it_asks_for_whom(club):
    first, second, third = await begin(club, 3, rules="turns=together")
    question = await club.slash(first, "propose", "more time")
    assert f"Give {second.name} more time" in labels(question)
    await club.tap(first, question, f"Give {third.name}")

    table = await club.table()
    given = [seat.user for seat in table.seats if seat.countdown.was_given_time]
    assert given == [third.id]


async def test_scenario_34_more_than_half_pause_the_game_and_it_goes_on_by_itself(club):
    first, second, third, fourth = await begin(club, 4)
    offer = await all_accept(club, second, "Pause for 2 days", third)
    assert not (await club.table()).paused
    assert "had your say" in (await club.tap(third, offer, "Accept")).content
    await tap_in_dm(fourth, club.dms(fourth)[-1], "Accept")

    assert "a pause of 2 days" in club.dms(first)[-1].content
    assert "/propose" in (await club.slash(first, "place", "spread")).content.replace("</", "/")
    await club.restart()
    await club.wait(days=2, minutes=1)
    for member in first, second, third, fourth:
        assert any("pause is over" in dm.content for dm in club.dms(member))
    assert await time_left(club) == pytest.approx(DAY, abs=5 * MINUTE)


async def test_they_can_end_their_own_pause_but_not_a_moderators(club):
    first, second, _ = await begin(club, 3)
    await all_accept(club, first, "pause 1 week", second)
    await all_accept(club, second, "resume", first)
    assert not (await club.table()).paused

    await all_accept(club, first, "pause 1h", second)
    await club.slash(club.ada, "riskmod pause")
    assert "moderator has paused" in (await club.slash(first, "propose", "resume")).content
    await club.wait(hours=2)
    assert (await club.table()).paused == "moderator"

    await club.slash(club.ada, "riskmod resume")
    assert (
        "2 pauses, which is the limit" in (await club.slash(second, "propose", "pause 2h")).content
    )


async def test_a_longer_clock_takes_most_at_once_and_a_shorter_one_all_from_the_next_turn(club):
    first, second, third = await begin(club, 3, rules="clock=4h")
    await all_accept(club, first, "clock=24h", second)
    assert await time_left(club) == about(DAY)

    await all_accept(club, second, "2h clock", third)
    assert (await club.table()).options["clock"] == "24h"
    await tap_in_dm(first, club.dms(first)[-1], "Accept")
    assert await time_left(club) == about(DAY)
    await club.pass_turn()
    assert await time_left(club) == about(2 * HOUR)


@pytest.mark.parametrize("rules", ["", "turns=together"])
async def test_scenario_33_a_missed_turn_in_a_live_game_offers_a_slow_clock(club, rules):
    _, second, third = await begin(club, 3, rules=f"clock=5m {rules}")
    for member in (second, third) if rules else ():
        await club.end(member)
    await club.wait(minutes=5, seconds=1)

    assert "a clock of 1 day a turn" in club.public()[-1].content
    await club.tap(second, club.public()[-1], "Accept")
    await club.tap(third, await club.slash(third, "turn"), "Accept")
    assert await time_left(club) == about(DAY)


async def test_a_declined_offer_is_not_made_again_in_that_round_by_anybody(club):
    first, second, third = await begin(club, 3)
    offer = await club.slash(first, "propose", "clock 1h")
    await club.tap(second, offer, "Decline")

    for member, order in (first, "clock 2h"), (third, "clock 1h"):
        assert "was declined" in (await club.slash(member, "propose", order)).content
    assert "declined" in club.dms(first)[-1].content and club.said("declined the offer")


async def test_bad_proposals_are_refused_and_change_nothing(club):
    first, second = await begin(club, 2)
    before = await club.table()
    for order, cause in {
        "pause 15 days": "5 minutes to 14 days",
        "pause 2": "Give its unit",
        "clock off": "for ever",
        "clock 24h": "already",
        "clock 8d": "out of range",
        "resume": "no pause to end",
        "more time 3 hours": "always one turn's",
        f"seat <@{second.id}>": "has had a seat",
        f"seat <@{first.id}>": "yours already",
        f"seat <@{club.bot.user.id}>": "A bot",
        "seat <@123>": "no member",
        "a song": "I cannot read",
    }.items():
        answer = await club.slash(first, "propose", order)
        assert answer.ephemeral and cause in answer.content, order
    assert await club.table() == before


async def test_scenario_34_a_seat_is_passed_on_from_the_panel_and_nobody_deserts(club):
    first, *_ = await begin(club, 3)
    colour = (await club.table()).colour_of(first.id)
    favours = await club.tap_more(first, await club.slash(first, "turn"), "Favours…")
    assert {"Offer a draw", "Resign", "Ask for more time"} <= set(labels(favours))
    await first.select(favours, [club.eve], custom_id=f"pass-seat|{(await club.table()).id}")

    ping = club.said(f"<@{club.eve.id}>")[-1]
    assert not club.dms(club.eve)
    assert "not yours" in (await club.tap(club.fay, ping, "Accept")).content
    await club.tap(club.eve, ping, "Accept")
    table = await club.table()
    assert table.seat(colour).user == club.eve.id and not table.deserters
    assert "It's your turn" in club.dms(club.eve)[-1].content
    assert (
        "has had a seat" in (await club.slash(club.eve, "propose", f"seat <@{first.id}>")).content
    )


async def test_a_seat_that_one_friend_declines_can_be_offered_to_another(club):
    first, second, _ = await begin(club, 3)
    for _ in range(2):
        await all_accept(club, first, "pause 1h", second)
        await all_accept(club, second, "resume", first)
    await club.tap(
        club.eve, await club.slash(first, "propose", f"seat <@{club.eve.id}>"), "Decline"
    )
    assert club.said("offered a seat, and that was declined")

    await all_accept(club, first, f"seat <@{club.fay.id}>", club.fay)
    assert "which is the limit" in (await club.slash(club.fay, "propose", "pause 1h")).content


async def test_whoever_declined_may_think_again_while_the_offer_is_open(club):
    first, second, _ = await begin(club, 3)
    await club.tap(second, await club.slash(first, "propose", "pause 1h"), "Decline")
    await club.slash(second, "propose", "pause 1 hour")

    assert (await club.table()).paused == "players"


async def test_a_long_pause_does_not_make_a_practice_game_idle(club):
    first, second = await begin(club, 2, rules="clock=off")
    async with club.change() as change:
        change.table.is_practice = True
    await all_accept(club, first, "pause 8 days", second)
    await club.wait(days=8, minutes=1)

    assert not (await club.table()).paused and not (await club.game()).lapsed


async def test_computers_go_along_with_what_the_people_agree_about_time(club):
    await club.slash(club.ada, "risk new")
    await club.slash(club.ada, "risk computer", level="simple")
    await club.slash(club.ada, "risk start")
    for order in "more time", "clock 1h", "pause 3 days":
        await club.slash(club.ada, "propose", order)

    table = await club.table()
    assert (table.paused, table.options["clock"]) == ("players", "1h")
    assert table.seat_of(club.ada.id).countdown.was_given_time


async def test_a_league_game_has_truces_but_no_favours(club):
    first, second, _ = await begin(club, 3)
    async with club.change() as change:
        change.table.league = 1

    for order in "pause 1 day", "more time", "clock 3d", f"seat <@{club.eve.id}>":
        assert "no favours" in (await club.slash(second, "propose", order)).content
    assert "You have offered" in (await club.slash(first, "truce", second.name)).content
    favours = await club.tap(second, await club.slash(second, "turn"), "Favours…")
    assert labels(favours) == ["Offer a draw", "Resign", "Back"]


async def test_two_answers_at_once_change_things_once(club):
    first, second, third = await begin(club, 3)
    await club.slash(first, "propose", "more time")
    (offer,) = (await club.table()).proposals

    async def accept(member):
        async with club.bot.tables.change(club.channel.id) as change:
            settling.answer(change, offer.number, member.id, "accepted")

    with club.env._bot_scope():
        results = await asyncio.gather(accept(second), accept(third), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert await time_left(club) == about(2 * DAY)


async def test_an_offer_is_agreed_once_the_last_who_was_asked_stops_playing(club):
    first, second, third = await begin(club, 3)
    for member in first, second:
        await club.slash(member, "draw")
    await club.confirm(third, "resign")

    assert (await club.game()).outcome.drawn and club.said("The whole war")


async def test_an_export_keeps_a_pause_and_its_offers_and_a_forged_one_is_refused(club):
    first, second, _ = await begin(club, 3)
    await all_accept(club, first, "pause 1 day", second)
    await club.slash(first, "propose", "clock 2d")
    export, table = await export_game(club.bot.parts, club.channel.id), await club.table()

    kept = checked_export(export).table
    assert (kept.paused_until, kept.proposals) == (table.paused_until, table.proposals)
    for old, new in (
        (b'"clock":"2d"', b'"clock":"@everyone"'),
        (b'"paused":"players"', b'"paused":null'),
    ):
        with pytest.raises(ExportError):
            checked_export(export.replace(old, new))


async def test_a_draw_that_an_older_game_holds_in_its_position_is_still_on_offer(club):
    first, second = await begin(club, 2)
    table = await club.table()
    stored = json.decode(encode_table(table))
    del stored["proposals"]
    stored["game"]["ledgers"] = [{"type": "Ending", "draw_offers": {table.colour_of(first.id): 1}}]
    async with club.change() as change:
        change.table.proposals = decode_table(json.encode(stored)).proposals

    assert "offers a draw" in (await club.slash(second, "turn")).content
    assert "is a draw" in (await club.slash(second, "draw")).content
