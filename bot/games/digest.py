"""Events as a friend would tell them: a player's whole turn in one sentence, without the dice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from bot.engine import Event, Game, Words, events, mention
from bot.engine.core.words import address, some_more
from bot.engine.turn.endings import LastRoundCalled
from bot.games.common_story import (
    format_dice,
    format_path,
    format_placement,
    with_pieces,
    with_source,
)
from bot.games.story import EventHandlers, Handlers, Story, saying
from languages import COLON, Phrase, joined, lazy, listed, local_name, tr

_MOST_LISTED = 4
_MOST_MOVES_TOLD = 2
_MOST_CONQUESTS_NAMED = 12


def some_of(names: Iterable[str], most: int) -> str:
    """Those territories, with a count in place of any that are too many."""
    names = list(map(local_name, names))
    more = some_more(len(names) - most + 1)
    return listed([*names[: most - 1], more] if names[most:] else names)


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
            clauses.append(
                tr(
                    "moved {armies} into {target}",
                    armies=self.moved_in.armies,
                    target=local_name(self.moved_in.target),
                )
            )
        clauses += self._moved(words)
        *others, last = clauses or [tr("ended the turn")]
        deeds = last
        if others:
            deeds = tr("{deeds}, and {last}", deeds=joined(others, ", "), last=last)
        if self.player == reader:
            # Translators: The deeds are in the past, as in "took Peru". An auxiliary can go here.
            return tr("You {deeds}.", deeds=deeds)
        return tr("{player} {deeds}.", player=mention(self.player), deeds=deeds)

    def _before_battle(self, words: Words, detailed: bool) -> Iterator[str]:
        if self.traded:
            armies = words.army(sum(self.traded))
            yield tr(
                "traded a set for {armies}",
                "traded {count} sets for {armies}",
                count=len(self.traded),
                armies=armies,
            )
        if self.claimed[_MOST_LISTED:]:
            yield tr(
                "claimed {territories}, last {claimed}",
                territories=words.territory(len(self.claimed)),
                claimed=self.claimed[-1],
            )
        elif self.claimed:
            yield tr("claimed {claimed}", claimed=listed(self.claimed))
        if self.battles and not detailed:
            return
        if len(self.placed) > _MOST_LISTED:
            yield tr(
                "placed {armies} on {territories}",
                armies=words.army(self.placed.total()),
                territories=words.territory(len(self.placed)),
            )
        elif self.placed:
            placements = listed(format_placement(n, name) for name, n in self.placed.items())
            yield tr("placed {placements}", placements=placements)

    def _moved(self, words: Words) -> list[str]:
        if len(self.moves) > _MOST_MOVES_TOLD:
            targets = some_of(dict.fromkeys(move.target for move in self.moves), _MOST_LISTED)
            return [tr("moved {armies} to {targets}", armies=words.army.plural, targets=targets)]
        moves = [
            tr(
                "{armies} from {origin} to {target}",
                armies=with_pieces(str(move.armies), move.pieces, words),
                origin=local_name(move.origin),
                target=local_name(move.target),
            )
            for move in self.moves
        ]
        return [tr("moved {moves}", moves=listed(moves))] if moves else []

    def _in_battle(self, reader: str | None, may_go_on: bool) -> Iterator[str]:
        if self.entered:
            yield tr(
                "walked into {territories}",
                territories=some_of(self.entered, _MOST_CONQUESTS_NAMED),
            )
        fallen = {(each.defender, each.target) for each in self.battles if not each.defenders}
        won = [each for each in self.battles if (each.defender, each.target) in fallen]
        held = [each for each in self.battles if (each.defender, each.target) not in fallen]
        if won:
            taken = _by_defender(
                won, lazy("{places} from {defender}"), reader, _MOST_CONQUESTS_NAMED
            )
            yield tr("took {taken}", taken=taken)
        if held and may_go_on:
            targets = _by_defender(held, lazy("{defender} in {places}"), reader, _MOST_LISTED)
            yield tr("attacked {targets}", targets=targets)
        elif held:
            where = _by_defender(held, lazy("at {places} by {defender}"), reader, _MOST_LISTED)
            yield (
                tr("were stopped {where}", where=where)
                if self.player == reader
                else tr("was stopped {where}", where=where)
            )


def _by_defender(
    battles: list[events.Fought], wording: Phrase, reader: str | None, most: int
) -> str:
    """A phrase for each defender, with what the battles against them cost."""
    phrases = []
    for defender in dict.fromkeys(battle.defender for battle in battles):
        theirs = [battle for battle in battles if battle.defender == defender]
        places = some_of(dict.fromkeys(battle.target for battle in theirs), most)
        lost = sum(battle.attacker_lost for battle in theirs)
        killed = sum(battle.defender_lost for battle in theirs)
        battles_told = wording(places=places, defender=address(defender, reader))
        phrases.append(
            tr(
                "{battles} (lost {lost}, killed {killed})",
                battles=battles_told,
                lost=lost,
                killed=killed,
            )
        )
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
            lines.append(
                f"🎲 {format_path((event.origins[0], event.target))}{COLON} {format_dice(event)}"
            )
        elif isinstance(event, events.Halted) and event.player == player:
            lines.append(tr("The order stops here. {reason}", reason=event.reason))
    return lines


condense = EventHandlers[Digest]()
condense[events.PlansPlayed] = saying(lazy("**Round {round} has been played.**"))


@condense.register
def _(event: events.Traded, digest: Digest) -> None:
    digest.deeds_of(event.player).traded.append(event.armies)


@condense.register
def _(event: events.Claimed, digest: Digest) -> None:
    claim = (
        tr("{territory} for the neutral side", territory=local_name(event.territory))
        if event.neutral
        else local_name(event.territory)
    )
    digest.deeds_of(event.player).claimed.append(claim)


@condense.register
def _(event: events.Placed, digest: Digest) -> None:
    # What the rules place by themselves as a turn starts is not yet anybody's deed.
    if not event.source or not digest.game.round or event.player in digest.under_way:
        where = with_source(local_name(event.territory), event.source)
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
