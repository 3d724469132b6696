"""Reading what `/odds` is asked: territories along a path, or their numbers."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mode

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import NEUTRAL, UNKNOWN, Attack, Battle, Game, Manoeuvring, Refusal, Terms
from bot.engine.combat.attack import check_attackers, check_border
from bot.engine.core.state import Go
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance
from bot.orders.parsing.reading import check_known, check_unmistakable, cut
from bot.orders.parsing.spellings import in_english
from bot.orders.parsing.tokens import tokenise
from bot.orders.verbs.attack import ATTACK, draft_attack
from languages import local_name, tr


class OddsQuery(Struct, frozen=True):
    terms: Terms
    attackers: int
    defenders: int
    dice: int | None = None
    keep: int | None = None
    # Where the two sides stand, if they are on the board.
    path: tuple[str, ...] = ()
    # The terms and defenders of each further battle, fought with everything that is left.
    onward: tuple[tuple[Terms, int], ...] = ()


def usual_terms(game: Game) -> Terms:
    """Those of most battles in this game: nothing that a place, a piece or a player adds."""
    plain, board = replace(game, orders={}), game.board.neighbours
    living = [name for name in board if game.owners[name] in (*game.players, NEUTRAL, UNKNOWN)]
    battles = [Battle(game.players[0], board[name][0], name) for name in living if board[name]]
    return mode(
        [game.rules.battle_terms(plain, battle) for battle in battles] or [game.rules.plain_terms()]
    )


def query_of_numbers(numbers: Sequence[int], terms: Terms) -> OddsQuery:
    if min(numbers) < 1:
        raise Refusal(tr("Each side needs at least 1 army."))
    return OddsQuery(terms, numbers[0], numbers[1], onward=tuple((terms, n) for n in numbers[2:]))


def query_of_attack(game: Game, attack: Attack) -> OddsQuery:
    terms = game.rules.battle_terms(game, attack.battle(game))
    armies = game.armies[attack.origin], game.armies[attack.target]
    return OddsQuery(terms, *armies, attack.dice, attack.keep, (attack.origin, attack.target))


def read_odds(order: str, game: Game | None, viewer: str | None) -> OddsQuery:
    """Anybody may ask about any attack that they can see, at any time."""
    joints = ("v", "vs", "against", "on", "to")
    tokens = [t for t in tokenise(order) if not {t.text, in_english(t.text, joints)} & {*joints}]
    numbers = [token.number for token in tokens if token.number is not None]
    if len(numbers) == len(tokens) > 1:
        return query_of_numbers(numbers, usual_terms(game) if game else Terms())
    if game is None:
        raise Refusal(tr("No game is running here, so give two numbers: `/odds 10 6`."))
    phrases = cut(ATTACK, order, game)
    check_known(phrases)
    for phrase in phrases:
        check_unmistakable(phrase)
    parts = [phrase.meanings[0] for phrase in phrases]
    names = [part.name for part in parts if part.name]
    if len(names) < 2:
        raise Refusal(
            tr(
                "Name two {territories}, or give two numbers: `/odds 10 6`.",
                territories=game.words.territory.plural,
            )
        )
    if any(game.owners[name] == UNKNOWN for name in names):
        raise Refusal(tr("That battle is hidden from you by the fog."))
    typed = draft_attack(game, viewer or "", parts)
    attack = typed if isinstance(typed, Attack) else typed.attack(0)
    if any(part.word == "move" for part in parts):
        raise Refusal(tr("How many move in makes no difference to the odds. Leave `move` out."))
    attacker = game.owners[attack.origin]
    if attacker is None or attacker not in game.players:
        raise Refusal(
            tr(
                "No player holds {origin}, so no blitz can start there.",
                origin=local_name(attack.origin),
            )
        )
    attack = Attack(
        attacker, attack.origin, attack.target, attack.dice, True, attack.keep, attack.pieces
    )
    check_border(game, attacker, attack.origin, attack.target)
    if ban := game.rules.attack_ban(game, attack.origin, attack.target):
        raise Refusal(ban)
    check_attackers(game, attack.origin)
    query = query_of_attack(game, attack)
    attack.check_dice(game, query.terms)
    return query if isinstance(typed, Attack) else _down_path(game, attack, typed.path, query)


def _down_path(game: Game, first: Attack, path: tuple[str, ...], query: OddsQuery) -> OddsQuery:
    player = first.player
    on_turn = replace(game, round=game.round or 1, go=Go(0, player), agenda=(Manoeuvring(player),))
    step = Advance(player, path, "all", first.dice, first.keep, first.pieces, threshold=0)
    if fault := preview(on_turn, player, (step,)).forecasts[0].fault:
        raise Refusal(fault)
    return with_path(query, game, first, path)


def with_path(query: OddsQuery, game: Game, first: Attack, path: tuple[str, ...]) -> OddsQuery:
    pieces = first.battle(game).pieces
    battles = (Battle(first.player, *leg, pieces) for leg in pairwise(path[1:]))
    onward = tuple((game.rules.battle_terms(game, b), game.armies[b.target]) for b in battles)
    return replace(query, path=path, onward=onward)
