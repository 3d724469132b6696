"""The ending, the winners, the ratings and the lists all give one finishing order."""

import json
import re

import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from bot.engine import Resign, TimeOut
from bot.engine.turn.timeouts import Vacate

GAMES = ["classic", "zombies", "drunken", "middle-earth"]
MODES = [*((game, "") for game in GAMES), ("classic", "fog=on"), ("classic", "turns=together")]


@pytest.fixture(autouse=True)
async def without_pictures(club):
    await club.grant_as_invited(attach_files=False)
    for member in club.members:
        await club.bot.people.amend(member.id, reminders="neither")


def ending(club):
    """By name, the best first: the place, and what the rating gained."""
    lines = re.findall(r"`(\d)` \S+ \*\*(\w+)\*\*: (.*)", club.said("The whole war")[-1].content)
    gains = (re.search(r"\(([-+]\d+)\)", rest) for *_, rest in lines)
    return {
        name: (int(place), gain and int(gain[1]))
        for (place, name, _), gain in zip(lines, gains, strict=True)
    }


async def act(club, *actions):
    async with club.change() as change:
        for action in actions:
            change.act(action, "table")


async def winners_everywhere(club):
    """Their names, once every place that names winners is seen to agree."""
    export = await export_game(club.bot.parts, club.channel.id)
    checked_export(export)
    players = [m for m in club.members if str(m.id) in json.loads(export)["players"]]
    winners = {m.name for m in players if str(m.id) in json.loads(export)["winners"]}
    results = (await club.slash(club.fay, "risk results")).content.splitlines()[1]
    for message in (await club.slash(club.fay, "status"), *club.said("🏆")):
        (line,) = [line for line in message.content.splitlines() if "🏆" in line]
        assert set(re.findall(r"\*\*(\w+)\*\*", line)) == winners
    assert set(re.findall(r"\*\*(\w+)\*\*", results.partition("won by")[2])) == winners
    assert {name for name, (place, _) in ending(club).items() if place == 1} == winners
    for member in players:
        stats = (await club.slash(member, "risk stats")).content
        assert ("1 win in" in stats) == (member.name in winners)
    return winners


@pytest.mark.parametrize(("game", "rules"), MODES)
async def test_a_leader_who_has_lapsed_is_last_everywhere(club, game, rules):
    await club.start(3, game, f"rounds=3 {rules}")
    await club.fast_forward(lambda game: game.round == 3)
    position = await club.game()
    leader = max(position.living, key=lambda player: position.rules.score(position, player))
    async with club.change() as change:
        # Nobody catches up in the one round that is left.
        while len(change.table.game.waiting_for) == 1 and leader in change.table.game.waiting_for:
            change.act(TimeOut(leader, counts=False))
        change.act(Vacate(leader), "table")
        while not change.table.game.outcome:
            change.act(TimeOut(change.table.game.waiting_for[0], counts=False))

    name = (await club.member_of(leader)).name
    assert name not in await winners_everywhere(club)
    assert ending(club)[name] == (3, -32)


@pytest.mark.parametrize("rules", ["", "fog=on turns=together"])
async def test_an_ally_who_resigned_is_no_winner_anywhere(club, rules):
    await club.start(4, rules=f"teams=2 {rules}")
    await club.fast_forward(lambda game: game.round == 3)
    ally, rival, winner, other_rival = await club.in_turn_order()
    colours = map((await club.table()).colour_of, (ally.id, rival.id, other_rival.id))
    await act(club, *map(Resign, colours))
    assert await winners_everywhere(club) == {winner.name}
    assert list(ending(club)) == [winner.name, other_rival.name, rival.name, ally.name]


async def test_those_who_played_until_they_were_out_finish_ahead_of_one_who_stopped(club):
    await club.start(3)
    await club.fast_forward(lambda game: game.round == 3)
    winner, out, lapsed = await club.in_turn_order()
    colours = (await club.game()).players
    await act(club, Vacate(colours[2]), Resign(colours[1]))
    await club.wait(days=1, minutes=1)
    await club.slash(winner, "risk win")
    assert ending(club) == {winner.name: (1, 32), out.name: (2, 0), lapsed.name: (3, -32)}


async def test_two_newcomers_who_tie_for_first_gain_the_same_and_more_than_the_third(club):
    await club.start(4)
    await club.fast_forward(lambda game: game.round == 3)
    *_, third, fourth = (await club.game()).players
    await act(club, Resign(fourth), Resign(third))
    for member in (await club.in_turn_order())[:2]:
        await club.slash(member, "draw")
    assert list(ending(club).values()) == [(1, 21), (1, 21), (3, -11), (4, -32)]


async def test_two_newcomers_who_agree_four_draws_do_not_rise(club):
    for _ in range(4):
        await club.start(2)
        await club.fast_forward(lambda game: game.round == 3)
        for member in club.ada, club.bob:
            await club.slash(member, "draw")
    board = (await club.slash(club.cy, "risk leaderboard")).content
    assert board.count("**1000**, 0 wins in 4 games") == 2


@pytest.mark.parametrize(("game", "rules"), MODES)
async def test_a_game_in_which_nobody_took_a_territory_is_not_rated(club, game, rules):
    await club.start(2, game, rules)
    async with club.change() as change:
        while (position := change.table.game).round < 3:
            change.act(position.decision.fallback(position, position.waiting_for[0]))
    await club.confirm(club.bob, "resign")
    assert "Nobody has a rating" in (await club.slash(club.cy, "risk leaderboard")).content
    assert club.said("not rated, because no player took a territory")


async def test_a_substitute_has_only_their_own_missed_turns_and_the_deserter_is_listed(club):
    await club.start(2)
    await club.fast_forward(lambda game: game.round == 3)
    colour = (await club.table()).colour_of(club.bob.id)
    while not (await club.game()).lapsed:
        await club.fast_forward(lambda game: colour in game.waiting_for)
        await act(club, TimeOut(colour))
    await club.slash(club.eve, "risk join")
    await club.confirm(club.ada, "resign")
    assert ending(club) == {"eve": (1, 32), "ada": (2, 0), "bob": (3, -32)}
    assert "Missed turns: 0" in (await club.slash(club.eve, "risk stats")).content


async def test_no_rating_changes_when_somebody_else_is_forgotten(club):
    for _ in range(2):
        await club.start(2)
        await club.fast_forward(lambda game: game.round == 3)
        await club.confirm(club.bob, "resign")
    await club.confirm(club.bob, "risk forget")
    assert "**1058**, number 1 of 1" in (await club.slash(club.ada, "risk stats")).content
