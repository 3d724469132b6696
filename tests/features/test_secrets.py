"""What a player may not know is in nothing that they are sent."""

import sqlite3
import zlib
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine import UNKNOWN, view
from bot.engine.core.codec import encode_position
from bot.engine.modes.missions import MissionCards
from bot.engine.variants.middle_earth import CARDS
from bot.engine.variants.middle_earth.adventures.hands import hand_of
from bot.games.registry import wordy_verbs
from bot.tables.history import row_of
from tests.offline import buttons, enabled, menus


async def everything_in(message):
    shown = [message.content, *(b["label"] for b in buttons(message))]
    shown += [(o["label"], o.get("description")) for m in menus(message) for o in m["options"]]
    return shown + [(a.description, await a.read()) for a in message.attachments]


def sent_in_public(club):
    """Every version of every public message, with its buttons and its pictures' descriptions."""
    for message in club.channel.history()[-3:]:
        if not message.flags.ephemeral:
            yield message.content
            yield from (attachment.description for attachment in message.attachments)
            yield from (str(button) for button in buttons(message))


@pytest.mark.parametrize("name", [pytest.param("classic", marks=pytest.mark.slow), "middle-earth"])
async def test_no_hidden_card_is_in_any_public_message_or_anybody_elses_completion(club, name):
    await club.start(2, name, "rounds=4" if name == "classic" else "rounds=2")
    searched = 0
    while not (game := await club.game()).outcome:
        mover = game.waiting_for[0]
        rival = await club.member_of(next(p for p in game.players if p != mover))
        await club.play_a_move()
        game = await club.game()
        texts = list(sent_in_public(club))
        if game.waiting_for == (mover,):
            texts += [
                s
                for verb in ("trade", "play", "discard")
                for s in await club.suggestions(rival, verb)
            ]
        for player in game.players:
            symbols = {
                card: game.board.territories[card].card
                for card in game.hands[player]
                if card != "*"
            }
            secrets = [f"{card} ({symbol})" for card, symbol in symbols.items()]
            secrets += [title for title in hand_of(game, player) if title in CARDS]
            assert not [text for text in texts for secret in secrets if secret in text]
            searched += len(secrets)
        assert not [text for text in texts if "You hold a set" in text or "Trade a set" in text]
    assert searched > 50


async def test_a_mission_is_its_owners_secret_until_the_end(club):
    await club.start(3, rules="goal=missions")
    game, own = await club.game(), (await club.table()).colour_of(club.ada.id)
    cards = game.ledger(MissionCards)
    one, other = (player for player in game.players if player != own)
    swapped = replace(cards, held=cards.held | {one: cards.held[other], other: cards.held[one]})

    async def sent(member, position):
        async with club.change() as change:
            change.log("start", position)
        commands = ("status", "log", "board", "cards", "turn", "map")
        return [await everything_in(await club.slash(member, each)) for each in commands]

    otherwise = replace(game, ledgers=game.ledgers_with(swapped))
    assert await sent(club.ada, game) == await sent(club.ada, otherwise)
    assert await sent(club.bob, game) != await sent(club.bob, otherwise)
    assert not club.said("had to")
    await club.confirm(club.ada, "resign")
    await club.confirm(club.bob, "resign")
    assert club.said("had to")[0].content.count("had to") == 3


async def test_under_fog_a_typed_order_and_its_story_stay_private(club):
    await club.start(3, rules="fog=on")
    first, second, third = await club.arrange({"Alaska": 30}, {"Peru": 1}, to_place=3)
    told = [message.content for message in club.public()]
    assert (await club.slash(first, "place", "Alaska")).ephemeral
    assert (await club.slash(first, "attack", "Alaska Kamchatka blitz move all")).ephemeral
    assert [message.content for message in club.public()] == told
    assert "Kamchatka" in (await club.slash(third, "log")).content
    assert "Kamchatka" not in (await club.slash(second, "log")).content
    assert "fog" in (await club.slash(second, "odds", "Kamchatka Japan")).content


def with_the_unseen_changed(game, viewer, rng):
    hidden = [name for name, owner in view(game, viewer).owners.items() if owner == UNKNOWN]
    owners = [game.owners[name] for name in hidden]
    rng.shuffle(owners)
    return replace(
        game,
        owners=game.owners | dict(zip(hidden, owners, strict=True)),
        armies=game.armies | {name: rng.randint(1, 99) for name in hidden},
    ), hidden


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow_after_first_case
async def test_under_fog_changing_what_a_player_cannot_see_changes_nothing_sent_to_them(club, seed):
    rng = Random(seed)
    await club.start(4 + seed, rules="fog=on goal=missions")
    await club.fast_forward(lambda game: game.round == 2 + seed and game.decision.phase == "attack")
    game = await club.game()
    viewer = (
        game.waiting_for[0]
        if seed != 1
        else next(p for p in game.living if p not in game.waiting_for)
    )
    member = await club.member_of(viewer)
    changed, hidden = with_the_unseen_changed(game, viewer, rng)
    assert len(hidden) > 3
    own, far, other = game.territories_of(viewer)[0], *rng.sample(hidden, 2)
    asked = [
        (command, None)
        for command in ("map", "turn", "status", "board", "cards", "log", "risk help")
    ]
    asked += [("replay", None)] * (seed == 0)
    asked += [("zoom", far), ("zoom", "Asia")]
    asked += [
        (c, o)
        for c in ("attack", "odds", "fortify")
        for o in (f"{own} {far} 1", f"{far} {other} 1")
    ]

    async def sent(position):
        async with club.change() as change:
            change.log("start", position)
        answers = [await everything_in(await club.slash(member, *each)) for each in asked]
        answers += [await club.suggestions(member, verb.name) for verb in wordy_verbs()]
        return answers + [await everything_in(await club.slash(club.fay, "map"))] * (seed < 2)

    assert await sent(game) == await sent(changed)


async def whole_past(club, member):
    """Every turn with its map, and the log, whole and narrowed."""
    shown, turn = [], await club.slash(member, "log", round=0)
    while "Next" in enabled(turn):
        shown.append(await everything_in(turn))
        turn = await club.tap(member, turn, "Next")
    shown.append(await everything_in(turn))
    for narrowed in ({}, {"player": "red"}, {"player": "blue"}, {"territory": "Peru"}):
        shown.append(await everything_in(await club.slash(member, "log", **narrowed)))
    return shown


async def rewrite_log(club, change_position, keep_event):
    """As if the game had gone otherwise, in ways that the viewer was never shown."""
    table = await club.table()
    history = club.bot.tables.history(table)
    entries = await history.standing()
    positions = await history.positions([entry.number for entry in entries[2:]])
    with closing(sqlite3.connect(club.settings["RISKBOT_DATABASE"])) as database, database:
        for entry, position in zip(entries[2:], positions, strict=True):
            kept = replace(entry, events=tuple(filter(keep_event, entry.events)))
            packed = zlib.compress(encode_position(change_position(position)))
            database.execute(
                "UPDATE entries SET record = ?, position = ? WHERE game_id = ? AND number = ?",
                (row_of(kept).record, packed, table.id, entry.number),
            )


@pytest.mark.parametrize("rules", ["", "turns=together", "teams=2 goal=capitals"])
async def test_under_fog_the_past_shows_only_what_the_viewer_could_see_then(club, rules):
    await club.start(4, rules=f"fog=on {rules}")
    await club.fast_forward(lambda game: game.round == 3)
    viewer, rng = (await club.game()).players[1], Random(0)
    member = await club.member_of(viewer)
    before, rivals = await whole_past(club, member), await whole_past(club, club.fay)
    assert before != rivals

    def otherwise(game):
        changed = with_the_unseen_changed(game, viewer, rng)[0]
        hands = {p: h if p == viewer else ("*",) * len(h) for p, h in game.hands.items()}
        return replace(changed, hands=hands)

    await rewrite_log(club, otherwise, lambda event: event.is_seen_by(viewer))
    assert await whole_past(club, member) == before


@pytest.mark.parametrize(("name", "rules"), [("classic", "goal=missions"), ("middle-earth", "")])
async def test_the_past_does_not_depend_on_a_rivals_cards(club, name, rules):
    await club.start(3, name, rules)
    await club.fast_forward(lambda game: game.round == 3)
    viewer = (await club.game()).players[0]
    member = await club.member_of(viewer)
    before = await whole_past(club, member)
    await rewrite_log(club, lambda game: view(game, viewer), lambda e: e.is_seen_by(viewer))
    assert await whole_past(club, member) == before
