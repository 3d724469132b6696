"""Events as a friend would tell them: a player's whole turn in one sentence, without the dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from bot.engine import Event, Game, Words, events, listed, mention
from bot.engine.core.words import address
from bot.engine.turn.endings import LastRoundCalled
from bot.games.common_story import format_dice, with_pieces
from bot.games.story import EventHandlers, Handlers, Story, saying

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
        # Empty land, which is taken without a battle.
        self.entered: list[str] = []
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
        return [f"moved {listed(each)}"] if each else []

    def _in_battle(self, reader: str | None, may_go_on: bool) -> Iterator[str]:
        if self.entered:
            yield f"walked into {some_of(self.entered, _MOST_CONQUESTS_NAMED)}"
        fallen = {(each.defender, each.target) for each in self.battles if not each.defenders}
        won = [each for each in self.battles if (each.defender, each.target) in fallen]
        held = [each for each in self.battles if (each.defender, each.target) not in fallen]
        if won:
            taken = _by_defender(won, "{places} from {defender}", reader, _MOST_CONQUESTS_NAMED)
            yield f"took {taken}"
        if held and may_go_on:
            yield "attacked " + _by_defender(held, "{defender} in {places}", reader, _MOST_LISTED)
        elif held:
            stopped = "were stopped " if self.player == reader else "was stopped "
            yield stopped + _by_defender(held, "at {places} by {defender}", reader, _MOST_LISTED)


def _by_defender(battles: list[events.Fought], wording: str, reader: str | None, most: int) -> str:
    """A phrase for each defender, with what the battles against them cost."""
    phrases = []
    for defender in dict.fromkeys(battle.defender for battle in battles):
        theirs = [battle for battle in battles if battle.defender == defender]
        places = some_of(dict.fromkeys(battle.target for battle in theirs), most)
        lost = sum(battle.attacker_lost for battle in theirs)
        killed = sum(battle.defender_lost for battle in theirs)
        phrase = wording.format(places=places, defender=address(defender, reader))
        phrases.append(f"{phrase} (lost {lost}, killed {killed})")
    return listed(phrases)


class Digest(Story):
    """Whatever is not part of a player's deeds is told as in any story."""

    is_digest = True

    def __init__(
        self, game: Game, tellers: Handlers[Any], reader: str | None, detailed: bool
    ) -> None:
        self.reader, self._detailed = reader, detailed
        self.under_way: dict[str, Deeds] = {}
        super().__init__(game, (), tellers)

    def deeds_of(self, player: str) -> Deeds:
        if player not in self.under_way:
            self.under_way[player] = Deeds(player, len(self.lines))
            self.say("")
        self.under_way[player].moved_in = None
        return self.under_way[player]

    def lead_with(self, line: str) -> None:
        self.lines.insert(0, line)
        for deeds in self.under_way.values():
            deeds.line += 1

    def move_to_end(self, deeds: Deeds) -> None:
        del self.lines[deeds.line]
        for other in self.under_way.values():
            other.line -= other.line > deeds.line
        deeds.line = len(self.lines)
        self.say("")

    def written(self) -> list[str]:
        """The lines, with the deeds so far written out. Later ones start a new sentence."""
        for deeds in self.under_way.values():
            self.lines[deeds.line] = deeds.told(self.words, self.reader, detailed=self._detailed)
        self.under_way.clear()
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
condense[events.PlansPlayed] = saying("**Round {round} has been played.**")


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
    if not event.source or not digest.game.round or event.player in digest.under_way:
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
    # Any other conquest is told from its battles.
    if event.loser is None:
        digest.deeds_of(event.player).entered.append(event.target)


@condense.register
def _(event: events.Occupied, digest: Digest) -> None:
    digest.deeds_of(event.player).moved_in = event


@condense.register
def _(event: events.Moved, digest: Digest) -> None:
    digest.deeds_of(event.player).moves.append(event)


@condense.register
def _(event: events.TurnEnded, digest: Digest) -> None:
    digest.deeds_of(event.player)


def _close_turn(event: Event, digest: Digest) -> None:
    digest.written()


def _leave_out(event: Event, digest: Digest) -> None:
    """The message says it elsewhere, for as long as it is true."""


condense |= dict.fromkeys((events.TurnStarted, events.PlanningBegan), _close_turn)
condense |= dict.fromkeys(
    (
        *(events.HandedIn, events.PlanWithdrawn, events.Deployed, events.Reinforced),
        *(events.Halted, events.PathEnded, events.MoveCutShort, LastRoundCalled),
        events.CardDrawn,
    ),
    _leave_out,
)
