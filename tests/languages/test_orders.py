"""Orders, plans and DMs in each language."""

from itertools import pairwise

import pytest

from bot.ai.selfplay import play_game
from bot.engine import Attack, Fortify, preset_named, view
from bot.features.plans.as_text import plan_as_text
from bot.features.plans.reading import read_plan
from bot.features.plans.suggestions import suggest
from bot.games.registry import unit_of, written
from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.reading import read_order
from bot.orders.parsing.tokens import words_of
from bot.orders.verbs import ATTACK, FORTIFY
from languages import available_languages, language_for, local_name, speaking
from maps.board import Board, Territory
from maps.catalogue import BUILT_IN, built_in
from tests.engine.positions import RED, position
from tests.offline import labels

OTHERS = [code for code in available_languages() if code != "en"]
HOME = {"Alaska": 9, "Peru": 9, "Western Australia": 5, "Eastern Australia": 1}


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "Alaska Kamtschatka 3"),
        ("de", "von ALASKA nach kamtsch mit drei Würfeln"),
        ("en", "Alaska Kamtschatka 3"),
        ("es", "Kamchatka desde Alaska con 3 dados"),
        ("fr", "le Kamtchatka depuis l’Alaska, 3 dés"),
        ("pt-BR", "do Alasca para Kamchatka com tres dados"),
        *((code, "Kamchatka from Alaska with 3 dice") for code in OTHERS),
    ],
)
def test_an_attack_is_understood(code, typed):
    with speaking(language_for(code)):
        order = read_order(ATTACK, typed, position(red=HOME), RED)
    assert order == Attack(RED, "Alaska", "Kamchatka", 3)


def test_a_name_of_several_words_is_understood():
    with speaking(language_for("fr")):
        typed = "australie occidentale vers Australie orientale tout"
        order = read_order(FORTIFY, typed, position(red=HOME), RED)
    assert order == Fortify(RED, "Western Australia", "Eastern Australia", 4)


@pytest.mark.parametrize("code", available_languages())
def test_every_name_means_its_own_place_in_every_language(code):
    for board in (built_in(key).board for key in BUILT_IN):
        with speaking(language_for(code)):
            lexicon = lexicon_of(board, board.regions)
            for name in (*board.names, *board.regions):
                assert {lexicon.exactly(words_of(n)) for n in (name, local_name(name))} == {name}


def test_a_name_that_means_two_places_goes_by_the_readers_language():
    board = Board("Two", {"Iceland": Territory(("Island",)), "Island": Territory(("Iceland",))})
    for code, meant in (("de", "Iceland"), ("en", "Island")):
        with speaking(language_for(code)):
            assert lexicon_of(board).exactly(["island"]) == meant


@pytest.mark.parametrize("name", ["classic", "zombies", "middle-earth"])
def test_what_the_bot_writes_is_read_back_in_every_language(name):
    board = built_in(preset_named(name).map).board
    moves = list(play_game(name, board, {"rounds": "4"}, ["strong"] * 3, "languages"))
    kinds = {}
    for before, move in pairwise(moves):
        kinds[repr(move.action)[:9], len(kinds) % 3] = before.game, move.action
    starts = [m.game for m in moves if m.game.round > 2 and not m.game.go.acted][:2]
    plans = [(seen := view(g, g.go.player), suggest(seen, g.go.player).steps) for g in starts]
    for language in available_languages().values():
        with speaking(language):
            for game, action in kinds.values():
                order = written(action, seen := view(game, action.player))
                for verb in (verb for verb in unit_of(game).verbs if verb.name == order.verb):
                    assert read_order(verb, order.text, seen, action.player) == action
            for seen, steps in plans:
                text = plan_as_text(seen, steps)
                again = read_plan(text, seen, seen.go.player).steps
                assert plan_as_text(seen, again) == text


@pytest.mark.parametrize(
    ("code", "plan", "truce", "go"),
    [
        ("de", "alles auf Peru, dann Brasilien angreifen", "Waffenruhe mit {} für 2 Runden", "los"),
        ("es", "todo en Perú y ataco Brasil", "tregua de 2 rondas con {}", "adelante"),
        ("fr", "tout sur le Pérou et j'attaque le Brésil", "trêve avec {} de 2 manches", "go"),
        ("pt-BR", "tudo no Peru e ataco o Brasil", "trégua com {} por 2 rodadas", "vai"),
    ],
)
async def test_a_turn_is_played_and_a_truce_offered_by_dm(club, code, plan, truce, go):
    await club.start(3)
    first, second, _ = await club.arrange({"Peru": 20}, {"Japan": 1}, to_place=3)
    await club.slash(first, "risk settings", language=code)
    with speaking(language_for(code)):
        colour = local_name((await club.table()).colour_of(second.id))

    await club.write(first, truce.format(colour))
    assert "through round 3" in club.dms(second)[-1].content
    assert "Accept" in labels(club.dms(second)[-1])

    example = (await club.write(first, "xyzzy")).content.split("`")[1]
    assert "`1`" in (await club.write(first, example)).content
    await club.write(first, plan)
    await club.write(first, go)
    game = await club.game()
    assert game.owners["Brazil"] == game.players[0]


async def test_a_plan_in_another_language_than_the_readers_is_understood(club):
    await club.start(2)
    first, _ = await club.arrange({"Peru": 20}, to_place=3)
    answer = await club.write(first, "todo en Perú y ataco Brasil")
    assert "Place all (3) on Peru" in answer.content and "Blitz Peru → Brazil" in answer.content
