import pytest

from bot.engine import Attack, EndTurn, Fortify, Place, Placement
from bot.engine.variants.middle_earth import CARDS, PlayCard
from bot.games.registry import new_digest, story_of
from tests.engine.middle_earth import middle_earth
from tests.engine.positions import BLUE, RED, loses, played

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
