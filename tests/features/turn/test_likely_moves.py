"""The likely moves never give armies away, cost a card or hide what matters."""

import re

from msgspec.structs import replace

from bot.engine.variants.middle_earth import CARDS
from bot.engine.variants.middle_earth.adventures.hands import AdventureDeck, hand_of
from bot.engine.variants.middle_earth.adventures.playing import Discarding
from bot.features.turn.panels import Panels
from tests.features.test_variants import with_zombies
from tests.offline import buttons, labels, menus

RED_BUTTON = 4


def entries(message, menu=0):
    return {o["label"]: o.get("description") for o in menus(message)[menu]["options"]}


async def amend(club, changed):
    async with club.change() as change:
        change.log("start", changed(change.table.game))


async def test_armies_go_to_an_ally_only_by_choice_and_then_it_is_marked(club):
    await club.start(4, rules="teams=2")
    own, allys = {"Alaska": 2, "Alberta": 2}, {"Ontario": 30, "Ukraine": 20, "China": 1}
    first, *_ = await club.arrange(own, {"India": 40}, allys, to_place=7)
    assert (await club.suggestions(first, "place"))[2] == "Ontario 7"
    public, panel = await club.slash(first, "place", "Alaska 1"), await club.slash(first, "turn")
    for message in (public, panel):
        assert {label.split()[2] for label in labels(message) if label[0] == "+"} == set(own)
    assert "Ontario (30, ally's)" in entries(panel)

    panel = await club.tap(first, panel, "Spread")
    game = await club.game()
    assert {name: game.armies[name] for name in allys} == allys
    shown = labels(panel) + labels(await club.tap(first, panel, "More"))
    moves = [label for label in shown if label.startswith("Move")]
    assert moves
    assert not any("Ontario" in label for label in moves)


async def test_entering_empty_land_comes_after_attacks_that_earn_a_card(club):
    first, _ = await with_zombies(club, {"Venezuela": 3}, to_place=1)
    empty = ("North Africa", "Argentina", "Alberta", "Kamchatka", "Northwest Territory")

    def emptied(game):
        owners = game.owners | dict.fromkeys(empty) | {"Alaska": game.players[0]}
        armies = game.armies | dict.fromkeys(empty, 0) | {"Alaska": 30}
        return replace(game, owners=owners, armies=armies)

    await amend(club, emptied)
    public = await club.slash(first, "place", "Alaska")
    for message in (public, await club.slash(first, "turn")):
        assert labels(message)[0].startswith("Blitz Brazil → Venezuela")
    assert any(label.startswith("Enter") for label in labels(public))
    assert (await club.suggestions(first, "attack"))[0] == "Brazil to Venezuela blitz"


async def test_a_fight_with_zombies_is_carried_on_by_a_button(club):
    first, _ = await with_zombies(club, {"Venezuela": 9})
    public = await club.slash(first, "attack", "Brazil Venezuela")
    panel = await club.slash(first, "turn")
    for message in (public, panel):
        assert labels(message)[1] == "Roll again"
        assert re.fullmatch(r"Fight on \d+%", labels(message)[0])
        assert not any(label.startswith(("Blitz", "Move")) for label in labels(message))
    assert (await club.suggestions(first, "attack"))[0] == "Brazil to Venezuela blitz"
    panel = await club.tap(first, panel, "Fight on")
    assert "Fight on" not in labels(panel)
    assert not club.said("breaks off")


async def test_evacuating_has_a_button(club):
    first, _ = await with_zombies(club, {"Venezuela": 4})
    screen = await club.tap(first, await club.slash(first, "turn"), "Evacuate…")
    await club.choose(first, screen, "Peru (5) to Argentina")
    assert (await club.game()).owners["Peru"] is None


async def holding(club, hand, *steps):
    await club.start(2, "middle-earth")
    first = await club.on_turn()

    def dealt(game):
        player, cards = game.go.player, game.ledger(AdventureDeck)
        ledgers = game.ledgers_with(replace(cards, hands=cards.hands | {player: hand}))
        agenda = (*(step(player) for step in steps), *game.agenda)
        go = replace(game.go, attacked=bool(steps))
        return replace(game, ledgers=ledgers, agenda=agenda, go=go)

    await amend(club, dealt)
    return first


async def test_a_card_is_chosen_before_its_place(club):
    hand = ("Farmers Take Up Arms", "Riders from Every Vale", "The Red Arrow Goes Round")
    first = await holding(club, hand)
    suggested = await club.suggestions(first, "play")
    assert {order.partition(" on ")[0] for order in suggested[:3]} == set(hand)

    cards = await club.tap(first, await club.slash(first, "turn"), "Play a card…")
    assert set(entries(cards)) == {f"{card}…" for card in hand}
    assert CARDS[hand[0]].text in cards.content
    places = await club.choose(first, cards, hand[1])
    await club.choose(first, places, hand[1])
    game = await club.game()
    assert hand_of(game, game.go.player) == (hand[0], hand[2])


async def test_discarding_shows_each_cards_text_and_does_not_look_like_playing(club):
    hand = ("Rockfall", "Lock Shields", "Forced March", "Hidden Reserves", "The Far Quays")
    first = await holding(club, hand, Discarding)
    panel = await club.slash(first, "turn")
    quick = buttons(panel)[:2]
    assert all(b["label"].startswith("Discard ") and b["style"] == RED_BUTTON for b in quick)
    assert all(CARDS[card].text[:99] in entries(panel)[f"Discard {card}"] for card in hand)
    table = await club.table()
    home = await club.bot.parts[Panels].screen(table, table.game.go.player, "home", ())
    assert all(CARDS[card].text in home.text for card in hand)
