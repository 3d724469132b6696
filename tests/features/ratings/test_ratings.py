"""Which games are rated, and how their players are placed."""

import pytest

from bot.engine import Resign, TimeOut
from bot.features.ratings.records import leaderboard

GAMES = ["classic", "zombies", "drunken", "middle-earth"]


async def records(club):
    """By colour, the best first."""
    table, found = await club.table(), await leaderboard(club.bot.database.reads, club.guild.id)
    return {table.colour_of(record.user): record for record in found}


async def play(club, until, absent=None):
    while not until(game := await club.game()):
        if absent in game.waiting_for:
            async with club.change() as change:
                change.act(TimeOut(absent))
        else:
            await club.fast_forward(lambda game: until(game) or absent in game.waiting_for)


async def resign(club, *colours):
    async with club.change() as change:
        for colour in colours:
            change.act(Resign(colour))


@pytest.mark.parametrize("game", GAMES)
async def test_at_a_round_limit_everyone_is_ranked_by_the_score(club, game):
    await club.start(4, game, "rounds=2")
    await club.fast_forward(lambda game: game.outcome)

    ended, rated = await club.game(), await records(club)
    by_score = sorted(ended.living, key=lambda p: ended.rules.score(ended, p), reverse=True)
    ratings = [rated[colour].rating for colour in by_score]
    assert ratings == sorted(set(ratings), reverse=True)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("in_round", [1, 2])
@pytest.mark.slow_after_first_case
async def test_a_game_that_ends_before_two_turns_each_is_not_rated(club, game, in_round):
    await club.start(2, game)
    await club.fast_forward(lambda g: g.round == in_round and g.go.player == g.players[1])
    await club.confirm(club.bob, "resign")
    assert (await club.game()).outcome.winners
    assert not await records(club)


async def test_an_early_resignation_leaves_the_others_game_rated(club):
    await club.start(3, rules="rounds=3")
    early = (await club.game()).players[0]
    await resign(club, early)
    await club.fast_forward(lambda game: game.outcome)
    assert list(await records(club))[2] == early


@pytest.mark.parametrize("way", ["never moves", "lapses", "resigns"])
async def test_an_absent_ally_is_not_rated_as_a_winner(club, way):
    await club.start(4, rules="teams=2")
    ally, rival, winner, other_rival = (await club.game()).players
    last = 4 if way == "lapses" else 3
    await play(club, lambda game: game.round == last, None if way == "resigns" else ally)
    assert (ally in (await club.game()).lapsed) == (way == "lapses")
    await resign(club, *[ally] * (way == "resigns"), rival, other_rival)

    rated = await records(club)
    assert (rated[winner].wins, rated[ally].wins) == (1, 0)
    assert rated[winner].rating > rated[ally].rating


@pytest.mark.parametrize("rules", ["rated=off", "Unrated"])
async def test_an_unrated_game_changes_no_rating(club, rules):
    await club.start(2, rules=f"{rules}, rounds=3")
    await club.fast_forward(lambda game: game.outcome)
    assert (await club.game()).outcome.winners
    assert not await records(club)
