import pytest

from bot.engine import Attack, EndTurn, Fortify, Place, Placement
from bot.engine.variants.middle_earth import CARDS, PlayCard
from bot.engine.variants.middle_earth.adventures import event_cards, powers
from bot.games.registry import new_digest, story_of
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import BLUE, RED, loses, played, wins

HILLS = "Tower Hills"


@pytest.mark.parametrize(
    ("place", "rolls", "news"),
    [
        ("The Shire", [], "goes from The Shire to Buckland."),
        ("Moria", [[2]], "rolls `2` and stays in Moria."),
        ("Moria", [[5]], "rolls `5` and goes from Moria to Gladden Fields."),
    ],
)
def test_the_fellowships_move_is_the_last_line_of_the_turn(place, rolls, news):
    game = middle_earth(red={HILLS: 1}, leaders={HILLS: 1}, fellowship=place)

    story = story_of(*played(game, EndTurn(RED), rolls=rolls))

    assert story.lines[1] == f"💍 The Fellowship {news}"
    assert "to play" in story.lines[2]


def test_an_event_is_told_with_its_text_and_a_drawn_card_only_to_its_owner():
    game = middle_earth(
        red={HILLS: 3, "The Shire": 1, "Nurn": 5},
        leaders={HILLS: 1},
        deck=["Choking Ash", "Rockfall"],
    )
    game, events = played(game, Fortify(RED, HILLS, "The Shire", 1))

    own, public = (
        "\n".join(story_of(game, [event for event in events if event.is_seen_by(viewer)]).lines)
        for viewer in (RED, None)
    )

    assert CARDS["Choking Ash"].text in public and "<red> loses 2 in Nurn." in public
    assert "Rockfall" in own and "Rockfall" not in public


def test_a_relief_is_told_with_the_battalions_that_it_brought():
    game = middle_earth(
        red={HILLS: 1}, blue={"The Shire": 1}, leaders={HILLS: 1}, adventures=["Hidden Reserves"]
    )
    moves = (
        PlayCard(RED, "Hidden Reserves"),
        EndTurn(RED),
        Place(BLUE, (Placement("The Shire"),)),
        Attack(BLUE, "The Shire", HILLS),
    )

    story = story_of(*played(game, *moves, rolls=loses(3, 2)))

    assert (
        story.lines[-1] == "🛡️ **Hidden Reserves** brought 2 battalions to Tower Hills just in time."
    )


def test_a_digest_tells_a_card_before_the_attack_that_it_prepared():
    game = middle_earth(
        red={HILLS: 5},
        blue={"The Shire": 1},
        leaders={HILLS: 1},
        adventures=["Hidden Reserves"],
        starting=RED,
    )
    moves = (
        Place(RED, (Placement(HILLS),)),
        PlayCard(RED, "Hidden Reserves"),
        Attack(RED, HILLS, "The Shire"),
    )
    game, events = played(game, *moves, rolls=loses(3, 1))

    digest = new_digest(game, None, detailed=False)
    digest.tell(events)

    card, attack = digest.written()
    assert "Hidden Reserves" in card and "stopped at The Shire" in attack


def digest_of(game, *moves, rolls=(), detailed=False):
    game, events = played(game, *moves, rolls=rolls)
    digest = new_digest(game, None, detailed=detailed)
    digest.tell(event for event in events if event.is_seen_by(None))
    return "\n".join(digest.written())


def card_with(effect, **fields):
    return next(
        title
        for title, card in CARDS.items()
        if isinstance(card.effect, effect)
        and all(getattr(card.effect, name) == value for name, value in fields.items())
    )


@pytest.mark.parametrize("detailed", [False, True])
def test_a_mission_is_told_once_with_the_battalions_that_it_brings(detailed):
    card = "Word to the Shipwright"
    blue = {"Mithlond": 1, "Nurn": 1}
    game = middle_earth(red={HILLS: 2}, blue=blue, leaders={HILLS: 1}, adventures=[card])
    moves = Attack(RED, HILLS, "Mithlond"), PlayCard(RED, card)

    told = digest_of(game, *moves, rolls=wins(1, 1), detailed=detailed)

    assert f"the mission **{card}**, which brings 3 battalions to Mithlond." in told
    assert told.count(card) == 1


def test_a_power_is_told_with_the_battalions_that_it_brings():
    card = card_with(powers.Muster, where="port")
    game = middle_earth(red={"Mithlond": 1}, adventures=[card])

    assert digest_of(game, PlayCard(RED, card)).endswith(
        f"on Mithlond, which brings {CARDS[card].effect.battalions} battalions there."
    )


def test_an_event_is_told_with_what_each_player_gains():
    card = card_with(event_cards.Following)
    game = middle_earth(
        red={HILLS: 3, "The Shire": 1}, blue={"Nurn": 1}, leaders={HILLS: 1, "Nurn": 1}, deck=[card]
    )

    told, each = digest_of(game, Fortify(RED, HILLS, "The Shire", 1)), CARDS[card].effect.battalions

    assert f"<red> gains {each} in The Shire.\n<blue> gains {each} in Nurn." in told
