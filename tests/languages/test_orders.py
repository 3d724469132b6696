"""Orders, plans and DMs in each language."""

from contextlib import suppress
from itertools import pairwise

import pytest

from bot.ai.selfplay import play_game
from bot.engine import Attack, Fortify, Refusal, preset_named, view
from bot.features.plans.as_text import plan_as_text
from bot.features.plans.reading import read_plan
from bot.features.plans.suggestions import suggest
from bot.games.registry import unit_of, written
from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.phrases import phrases_of
from bot.orders.parsing.reading import read_order
from bot.orders.parsing.tokens import words_of
from bot.orders.verbs import ATTACK, FORTIFY
from bot.tables.options import style_options
from languages import available_languages, language_for, local_name, speaking
from maps.board import Board, Territory
from maps.catalogue import BUILT_IN, built_in
from tests.engine.positions import RED, position
from tests.features.plans.positions import NAMES, POSITIONS
from tests.features.plans.test_sentences import SENTENCES
from tests.offline import labels

OTHERS = [code for code in available_languages() if code != "en"]
HOME = {"Alaska": 9, "Peru": 9, "Western Australia": 5, "Eastern Australia": 1}
ABBREVIATED = "take bra, then take nor af, con", "take kamchatka, mon"


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "Alaska Kamtschatka 3"),
        ("de", "von ALASKA nach kamtsch mit drei Würfeln"),
        ("en", "Alaska Kamtschatka 3"),
        ("es", "Kamchatka desde Alaska con 3 dados"),
        ("fr", "le Kamtchatka depuis l’Alaska, 3 dés"),
        ("pt-BR", "do Alasca para Kamchatka com tres dados"),
        ("pt-BR", "no Kamchatka, do Alasca, 3"),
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


@pytest.mark.parametrize(
    ("code", "plan", "english"),
    [
        ("de", "Brasilien angreifen, 3 behalten", "attack Brazil, keep 3"),
        ("de", "Blau angreifen", "attack blue"),
        ("de", "Alaska nach Kamtschatka nach Jakutsk", "Alaska to Kamchatka to Yakutsk"),
        ("es", "ataco Brasil y Norte de África", "attack Brazil and North Africa"),
        ("pt-BR", "ataco o Brasil, deixo 3", "attack Brazil, leave 3"),
        *((code, plan, plan) for code in OTHERS for plan in ABBREVIATED),
    ],
)
def test_a_plan_is_read_as_its_english_is(code, plan, english):
    seen = view(position(red=HOME, blue={"Kamchatka": 1}), RED)
    with speaking(language_for(code)):
        steps = read_plan(plan, seen, RED).steps
    assert steps == read_plan(english, seen, RED).steps


@pytest.mark.parametrize(
    ("plan", "english"),
    [
        ("5 no Brazil", "5 on Brazil"),
        ("no Peru 2, no Brasil 3", "2 on Peru, 3 on Brazil"),
        ("5 no Brasil, depois no Norte da África", "5 on Brazil, then on North Africa"),
        ("5 brazil, no north africa", None),
        ("brazil 5, no", None),
    ],
)
def test_a_portuguese_readers_no_means_on_unless_it_may_be_english(plan, english):
    seen = view(POSITIONS["americas"](), RED)

    steps = None
    with speaking(language_for("pt-BR")), suppress(Refusal):
        steps = read_plan(plan, seen, RED).steps
    assert steps == (english and read_plan(english, seen, RED).steps)


def test_a_portuguese_reader_can_attack_with_no_leader():
    seen = view(POSITIONS["rohan"](), RED)
    with speaking(language_for("pt-BR")):
        steps = read_plan("troops to rhudaur, attack carrock no leader", seen, RED).steps
    assert steps[-1].pieces == 0


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
def test_every_english_plan_means_the_same_to_any_reader(code):
    def read(sentence):
        seen = view(POSITIONS[sentence["position"]](), RED)
        with suppress(Refusal):
            return read_plan(sentence["text"], seen, RED, people=NAMES).steps

    in_english = list(map(read, SENTENCES))
    with speaking(language_for(code)):
        assert list(map(read, SENTENCES)) == in_english


@pytest.mark.parametrize("code", OTHERS)
@pytest.mark.parametrize(
    ("key", "typed", "names"),
    [
        ("middle-earth", "forodwaith e angmar", ["Forodwaith", "Eastern Angmar"]),
        ("classic", "east africa con", ["East Africa", "Congo"]),
        ("classic", "china mon", ["China", "Mongolia"]),
    ],
)
def test_an_english_abbreviation_is_not_taken_for_one_of_the_readers_words(code, key, typed, names):
    with speaking(language_for(code)):
        keywords = ATTACK.keywords_in(position(red=HOME))
        phrases = phrases_of(typed, lexicon_of(built_in(key).board), keywords)
    assert [phrase.meanings[0].name for phrase in phrases] == names


@pytest.mark.parametrize(
    ("code", "go", "no"),
    [
        ("de", "Los!", "nein warte"),
        ("de", "go", "no"),
        ("es", "¡adelante!", "no"),
        ("fr", "c’est parti !", "non"),
        ("pt-BR", "vai!", "não"),
    ],
)
async def test_a_no_stops_a_plan_from_playing_by_itself(club, code, go, no):
    await club.start(2)
    _, second = await club.arrange({"Alaska": 3}, {"Peru": 1})
    await club.slash(second, "risk settings", language=code)
    await club.write(second, "all on Peru")
    for said, plays in ((go, True), (no, False)):
        await club.write(second, said)
        assert (await club.table()).own_seat(second.id).plays_by_plan == plays


@pytest.mark.parametrize(
    ("code", "said", "offers"),
    [
        ("pt-BR", "no truce with {}", 0),
        ("pt-BR", "no more truce with {}", 0),
        ("pt-BR", "trégua com {} no Japão", 1),
        ("fr", "non trêve avec {}", 0),
        ("de", "keine Waffenruhe mit {}", 0),
    ],
)
async def test_a_negation_offers_no_truce(club, code, said, offers):
    await club.start(3)
    first, second, _ = await club.arrange({"Kamchatka": 20}, {"Japan": 1})
    await club.slash(first, "risk settings", language=code)
    await club.write(first, said.format(second.name))
    assert len((await club.table()).proposals) == offers


async def test_a_game_and_a_style_can_be_typed_as_they_are_shown(club):
    await club.slash(club.ada, "risk settings", language="de")
    await club.slash(club.ada, "risk new", game="Mittelerde", rules="täglich")
    table = await club.table()
    assert table.game_name == "middle-earth"
    assert table.options.items() >= style_options("Daily", table.preset).items()
