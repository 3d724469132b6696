"""What the search changes as it tries a plan, and what stays the same throughout."""

from functools import cache, cached_property, lru_cache
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from bot.ai.expert.numbered_board import numbered
from bot.ai.expert.victory import Victory
from bot.ai.strong.battles import toll
from bot.engine import UNKNOWN, Battle, Game, MoveTerms, Terms, next_set_value, truces_in

_FIXED_SET = 8.5
# The chance that a hand holds a set, by its size.
_SET_IN_HAND = (0.0, 0.0, 0.0, 0.42, 0.82)
_ARMIES_IN_FOG = 3
# A truce that can be broken makes a force less of a threat, but still one.
_MENACE_AT_PEACE = 0.7


class Position(Struct):
    """Owners are seats: see `SearchContext.players`. Armies are expected values, so not whole."""

    # The view that it started from.
    game: Game
    owners: list[int]
    armies: list[float]
    cards: list[int]
    # The player's territories in which a piece stands.
    pieces: set[int]
    earns_card: bool = False
    # What the plan is worth, in armies, beyond what the board shows.
    credit: float = 0
    # Those found so far, by owners and whole armies. Copies share it: many round to the same.
    hazards: dict[tuple[int, ...], dict[int, float]] = {}

    def copy(self) -> "Position":
        lists = self.owners[:], self.armies[:], self.cards[:]
        pieces = set(self.pieces)
        return Position(self.game, *lists, pieces, self.earns_card, self.credit, self.hazards)


class SearchContext:
    def __init__(self, seen: Game, player: str, unplayed: int = 0) -> None:
        self.game, self.player, self.rules = seen, player, seen.rules
        self.board = numbered(seen.board)
        after = seen.living.index(player) + 1
        # In the order of their next turns, so the player is the last.
        self.players = seen.living[after:] + seen.living[:after]
        self.me = len(self.players) - 1
        # The seat of whatever belongs to no player.
        self.nobody = len(self.players)
        sides = [self.rules.allies(seen, each) for each in self.players]
        self.side = [*map(sides.index, sides), -1]
        self.is_friend = [side == self.side[self.me] for side in self.side]
        self.is_rival = [*(not friend for friend in self.is_friend[:-1]), False]
        self.card_terms = self.rules.card_terms(seen)
        has_cards = seen.deck or seen.discards or any(seen.hands.values())
        self.set_value = (next_set_value(seen) or _FIXED_SET) if has_cards else 0
        self.victory = Victory(seen, self.players, self.board, unplayed)
        self.has_hazards = bool(self.rules.threats(seen))
        self.pacts = self.rules.pacts(seen, player)
        self._spared = self.rules.best_spared(seen, player)
        self.peace = self._peace()
        self.terms = cache(self._terms)
        self.exits = cache(self._exits)

    def position(self, seen: Game) -> Position:
        seats: dict[str | None, int] = {player: seat for seat, player in enumerate(self.players)}
        owners = [seats.get(seen.owners[name], self.nobody) for name in self.board.names]
        # A conquest is empty until its move-in.
        armies = [
            float(seen.armies[name] or seat != self.nobody)
            for name, seat in zip(self.board.names, owners, strict=True)
        ]
        if hidden := seen.territories_of(UNKNOWN):
            rivals = [seat for seat in range(self.nobody) if self.is_rival[seat]]
            # Those who cannot be seen at all come first: they must be somewhere.
            rivals.sort(key=owners.count)
            for name, seat in zip(hidden, cycle(rivals)):
                owners[self.board.number[name]] = seat
                armies[self.board.number[name]] = _ARMIES_IN_FOG
        own = seen.territories_of(self.player)
        pieces = {self.board.number[name] for name in own if self.rules.pieces(seen, name)}
        cards = [len(seen.hands[player]) for player in self.players]
        return Position(seen, owners, armies, cards, pieces, seen.go.conquered)

    def game_at(self, position: Position) -> Game:
        names, game = self.board.names, position.game
        taken = {names[p]: self.player for p, seat in enumerate(position.owners) if seat == self.me}
        armies = dict(zip(names, map(round, position.armies), strict=True))
        return replace(game, owners=game.owners | taken, armies=armies)

    def from_cards(self, cards: int) -> float:
        """The armies that a hand of this size can be expected to bring in its next turn."""
        return self.set_value * (_SET_IN_HAND[cards] if cards < len(_SET_IN_HAND) else 1)

    @cached_property
    def toll_rates(self) -> list[float]:
        """What an attacker loses for each defender of each territory."""
        return [_toll_rate(self._terms(each, False)) for each in range(len(self.board.names))]

    @cached_property
    def move_terms(self) -> list[MoveTerms]:
        """Without a conquest this turn, and with one."""
        won = replace(self.game, go=replace(self.game.go, conquered=True))
        return [self.rules.move_terms(game, self.player) for game in (self.game, won)]

    def _terms(self, target: int, with_piece: bool) -> Terms:
        name = self.board.names[target]
        return self.rules.battle_terms(self.game, Battle(self.player, name, name, with_piece))

    def _exits(self, origin: int) -> list[int]:
        """Where the rules would let an attack go from here in this turn, whoever holds it."""
        game, names = self.game, self.board.names
        holder = game.owners[names[origin]]
        if holder is None or (holder != self.player and self.rules.onward_ban(game)):
            return []
        return [
            target
            for target in self.board.neighbours[origin]
            if names[target] not in self.pacts
            and names[target] not in self._spared
            and not self.rules.attack_ban(game, names[origin], names[target])
        ]

    def _peace(self) -> dict[tuple[int, int], list[float]]:
        """By attacker and defender, if a truce lasts until the attacker's next turn: `menace`."""
        game, order, peace = self.game, self.game.players.index, {}
        for truce in truces_in(game):
            share = 0 if game.options["truces"] == "binding" else _MENACE_AT_PEACE
            shares = [share if truce.covers(game, name) else 1 for name in self.board.names]
            for attacker, defender in truce.players, truce.players[::-1]:
                next_round = game.round + (order(attacker) <= order(self.player))
                if truce.holds_in(game, next_round, attacker):
                    peace[self.players.index(attacker), self.players.index(defender)] = shares
        return peace

    def menace(self, attacker: int, defender: int, place: int) -> float:
        """The share of the attacker's force that the defender has to reckon with in that place."""
        shares = self.peace.get((attacker, defender))
        return shares[place] if shares else 1


@lru_cache(maxsize=256)
def _toll_rate(terms: Terms) -> float:
    return toll(terms, 10).mean / 10
