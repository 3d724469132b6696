"""Events as a friend would tell them: a player's whole turn in one sentence, without the dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from bot.engine import Event, Game, Words, events, listed, mention
from bot.engine.core.words import address
from bot.engine.turn.endings import LastRoundCalled
from bot.games.common_story import format_dice, with_pieces
from bot.games.story import EventHandlers, Handlers, Story

_MOST_LISTED = 4
_MOST_MOVES_TOLD = 2
_MOST_CONQUESTS_NAMED = 12


def some_of(names: Iterable[str], most: int) -> str:
    names = list(names)
    return listed([*names[: most - 1], f"{len(names) - most + 1} more"] if names[most:] else names)


class Deeds:
    """What one player has done in one turn."""

    def __init__(self, player: str, line: int) -> None:
        self.player = player
        # Where it stands in the story.
        self.line = line
        self.traded: list[int] = []
        self.claimed: list[str] = []
        self.placed: Counter[str] = Counter()
        self.battles: list[events.Fought] = []
        self.conquests: list[events.Conquered] = []
        # Only while nothing has come after it.
        self.moved_in: events.Occupied | None = None
        self.moves: list[events.Moved] = []

    def told(self, words: Words, reader: str | None, *, detailed: bool) -> str:
        clauses = [*self._before_battle(words, detailed), *self._in_battle(reader, detailed)]
        if self.moved_in and detailed:
            clauses.append(f"moved {self.moved_in.armies} into {self.moved_in.target}")
        clauses += self._moved(words)
        *others, last = clauses or ["ended the turn"]
        subject = "You" if self.player == reader else mention(self.player)
        return f"{subject} {', '.join([*others, f'and {last}']) if others else last}."

    def _before_battle(self, words: Words, detailed: bool) -> Iterator[str]:
        if self.traded:
            sets = f"{len(self.traded)} sets" if self.traded[1:] else "a set"
            yield f"traded {sets} for {words.army(sum(self.traded))}"
        if self.claimed[_MOST_LISTED:]:
            yield f"claimed {words.territory(len(self.claimed))}, last {self.claimed[-1]}"
        elif self.claimed:
            yield f"claimed {listed(self.claimed)}"
        if self.battles and not detailed:
            return
        if len(self.placed) > _MOST_LISTED:
            yield f"placed {words.army(self.placed.total())} on {words.territory(len(self.placed))}"
        elif self.placed:
            yield f"placed {listed(f'{count} on {name}' for name, count in self.placed.items())}"

    def _moved(self, words: Words) -> list[str]:
        if len(self.moves) > _MOST_MOVES_TOLD:
            targets = some_of(dict.fromkeys(move.target for move in self.moves), _MOST_LISTED)
            return [f"moved {words.army.many} to {targets}"]
        each = [
            f"{move.armies}{with_pieces(move.pieces, words)} from {move.origin} to {move.target}"
            for move in self.moves
        ]
        return [f"moved {listed(each)}"] * bool(each)

    def _in_battle(self, reader: str | None, may_go_on: bool) -> list[str]:
        taken: dict[str | None, list[str]] = {}
        for conquest in self.conquests:
            taken.setdefault(conquest.loser, []).append(conquest.target)
        entered, clauses = taken.pop(None, []), []
        if entered:
            clauses.append(f"walked into {some_of(entered, _MOST_CONQUESTS_NAMED)}")
        if each := [
            f"{some_of(names, _MOST_CONQUESTS_NAMED)} from {address(loser or '', reader)}"
            for loser, names in taken.items()
        ]:
            # "From bob and Peru and Brazil from cy" would be hard to take apart.
            ends_in_a_list = each[1:] and len([*taken.values()][-1]) > 1
            conquests = (
                f"{', '.join(each[:-1])}, plus {each[-1]}" if ends_in_a_list else listed(each)
            )
            clauses.append(f"took {conquests}")
        fallen = {conquest.target for conquest in self.conquests}
        if held := dict.fromkeys(b.target for b in self.battles if b.target not in fallen):
            stopped = "were stopped at" if self.player == reader else "was stopped at"
            clauses.append(f"{'attacked' if may_go_on else stopped} {some_of(held, _MOST_LISTED)}")
        if self.battles:
            lost = sum(battle.attacker_lost for battle in self.battles)
            clauses[-1] += f" (lost {lost}, killed {sum(b.defender_lost for b in self.battles)})"
        return clauses


class Digest(Story):
    """Whatever is not part of a player's deeds is told as in any story."""

    is_digest = True

    def __init__(
        self, game: Game, tellers: Handlers[Any], reader: str | None, detailed: bool
    ) -> None:
        self.reader, self._detailed = reader, detailed
        self._under_way: dict[str, Deeds] = {}
        super().__init__(game, (), tellers)

    def deeds_of(self, player: str) -> Deeds:
        if player not in self._under_way:
            self._under_way[player] = Deeds(player, len(self.lines))
            self.say("")
        self._under_way[player].moved_in = None
        return self._under_way[player]

    def move_to_end(self, deeds: Deeds) -> None:
        del self.lines[deeds.line]
        for other in self._under_way.values():
            other.line -= other.line > deeds.line
        deeds.line = len(self.lines)
        self.say("")

    def has_begun(self, player: str) -> bool:
        return player in self._under_way

    def written(self) -> list[str]:
        """The lines, with the deeds so far written out. Later ones start a new sentence."""
        for deeds in self._under_way.values():
            self.lines[deeds.line] = deeds.told(self.words, self.reader, detailed=self._detailed)
        self._under_way.clear()
        return self.lines


def dice_lines(happened: Iterable[Event], player: str | None) -> list[str]:
    """What a digest leaves out of the player's own order."""
    lines = []
    for event in happened:
        if isinstance(event, events.Fought) and event.attacker == player:
            lines.append(f"🎲 {event.origins[0]} → {event.target}: {format_dice(event)}")
        elif isinstance(event, events.Halted) and event.player == player:
            lines.append(f"The order stops here. {event.reason}")
    return lines


condense = EventHandlers[Digest]()


@condense.register
def _(event: events.Traded, digest: Digest) -> None:
    digest.deeds_of(event.player).traded.append(event.armies)


@condense.register
def _(event: events.Claimed, digest: Digest) -> None:
    whose = " for the neutral side" if event.neutral else ""
    digest.deeds_of(event.player).claimed.append(event.territory + whose)


@condense.register
def _(event: events.Placed, digest: Digest) -> None:
    # What the rules place by themselves as a turn starts is not yet anybody's deed.
    if not event.source or not digest.game.round or digest.has_begun(event.player):
        where = f"{event.territory} ({event.source})" if event.source else event.territory
        digest.deeds_of(event.player).placed[where] += event.armies


@condense.register
def _(event: events.Fought, digest: Digest) -> None:
    deeds = digest.deeds_of(event.attacker)
    if not deeds.battles:
        # What prepared the attack, such as a card, is told before it.
        digest.move_to_end(deeds)
    deeds.battles.append(event)


@condense.register
def _(event: events.Conquered, digest: Digest) -> None:
    digest.deeds_of(event.player).conquests.append(event)


@condense.register
def _(event: events.Occupied, digest: Digest) -> None:
    digest.deeds_of(event.player).moved_in = event


@condense.register
def _(event: events.Moved, digest: Digest) -> None:
    digest.deeds_of(event.player).moves.append(event)


@condense.register
def _(event: events.TurnEnded, digest: Digest) -> None:
    digest.deeds_of(event.player)


@condense.register
def _(event: events.PlansPlayed, digest: Digest) -> None:
    digest.say(f"**Round {event.round} has been played.**")


def _close_turn(event: Event, digest: Digest) -> None:
    digest.written()


def _leave_out(event: Event, digest: Digest) -> None:
    """The message says it elsewhere, for as long as it is true."""


condense |= dict.fromkeys((events.TurnStarted, events.PlanningBegan), _close_turn)
condense |= dict.fromkeys(
    (
        *(events.HandedIn, events.PlanWithdrawn, events.Deployed, events.Reinforced),
        *(events.Halted, events.PathEnded, events.MoveCutShort, LastRoundCalled),
    ),
    _leave_out,
)
condense[events.CardDrawn] = _leave_out
