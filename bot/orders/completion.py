"""Completing a half-typed order into whole, legal ones."""

from collections.abc import Iterator
from itertools import islice

from bot.engine import Action, Game, Refusal
from bot.engine.core.play import check_standing
from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.reading import cut, read_order
from bot.orders.parsing.spellings import spelt
from bot.orders.parsing.tokens import words_of
from bot.orders.verb import Question, Verb
from bot.orders.verbs.attack import ATTACK
from languages import local_name
from maps.board import Board

# Discord's limits for suggestions.
MOST_SUGGESTIONS = 25
LONGEST_SUGGESTION = 100


def complete(verb: Verb, typed: str, game: Game, player: str) -> list[str]:
    try:
        check_standing(game, verb.kind, player)
        actions = list(islice(_fitting(verb, typed, game, player), 2 * MOST_SUGGESTIONS))
    except Refusal:
        return []
    remark = f" ({verb.remark})" if verb.remark else ""
    orders = [verb.write(action, game, local_name) + remark for action in actions]
    if verb.shortcut and spelt(verb.shortcut).startswith(typed.strip().casefold()):
        orders[:0] = [spelt(verb.shortcut) for _ in islice(verb.likely(game, player), 1)]
    fitting = [order for order in dict.fromkeys(orders) if len(order) <= LONGEST_SUGGESTION]
    return fitting[:MOST_SUGGESTIONS]


def _fitting(verb: Verb, typed: str, game: Game, player: str) -> Iterator[Action]:
    """What the text already means, then the likely orders that have its names in them."""
    phrases = cut(verb, typed, game)
    wanted = [names for p in phrases if (names := {part.name for part in p.meanings if part.name})]
    # One name alone is the start of an order: it is not yet known which end of a move it is.
    if len(wanted) != 1 or len(phrases) > 1:
        try:
            yield read_order(verb, typed, game, player)
        except Question as question:
            yield from question.likely
        except Refusal:
            pass
    if any(phrase.fit == "unknown" for phrase in phrases):
        return
    elsewhere = []
    for action in verb.likely(game, player):
        own = _names_of(action, game, verb)
        if all(name in options for name, options in zip(own, wanted, strict=False)):
            yield action
        elif all(not options.isdisjoint(own) for options in wanted):
            elsewhere.append(action)
    yield from elsewhere


def _names_of(action: Action, game: Game, verb: Verb) -> list[str]:
    territories: list[str] = []

    def note(territory: str) -> str:
        territories.append(territory)
        return ""

    rest = verb.write(action, game, note)
    return [name for name in verb.names if name in rest] + territories


def complete_place_name(typed: str, board: Board) -> list[str]:
    words = words_of(typed[:LONGEST_SUGGESTION])
    if not words:
        return list(map(local_name, (*board.regions, *board.names)))
    lexicon = lexicon_of(board, board.regions)
    found = (
        lexicon.exactly(words),
        *(lexicon.beginning_with(words) or lexicon.resembling(words)[0]),
    )
    return list(dict.fromkeys(map(local_name, filter(None, found))))


def complete_odds(typed: str, game: Game, player: str) -> list[str]:
    """The player's own borders, on their turn or off it."""
    try:
        wanted = [{part.name for part in phrase.meanings} for phrase in cut(ATTACK, typed, game)]
    except Refusal:
        return []
    allies = game.rules.allies(game, player)
    return [
        f"{local_name(origin)} {spelt('to')} {local_name(target)}"
        for origin in sorted(game.territories_of(player), key=lambda name: -game.armies[name])
        for target in game.board.neighbours[origin]
        if game.armies[origin] > 1
        and game.owners[target] not in allies
        and all(names & {origin, target, None} for names in wanted)
    ]
