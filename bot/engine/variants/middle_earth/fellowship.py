"""The Fellowship's walk to Mount Doom, which is the game's clock."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger, PlayerStep, Refusal, Step
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Marker, Progress
from bot.engine.core.words import Noun
from bot.engine.modes.sure_end import by_score, who_leads
from bot.engine.variants.middle_earth.features import has
from languages import coded, joined, local_name, tr
from maps.board import Board

TURN = Noun("turn", "turns")
_MOVE = Noun("move", "moves")
_LEAVES_ON = 4


_RING_DESTROYED = coded("ring", "{scoring} when the Ring was destroyed")


class Journey(Ledger, frozen=True, tag="Journey"):
    # How far along its path the Fellowship is. The start is 0.
    stop: int = 0
    # The turns for which cards still keep it where it is.
    delays: int = 0


class FellowshipMoved(Event, frozen=True, tag="FellowshipMoved"):
    origin: str
    # None when it leaves the end of its path, which ends the game.
    target: str | None
    # None where no roll was needed.
    roll: int | None = None

    def throws(self) -> Iterable[tuple[int, ...]]:
        return [(self.roll,)] if self.roll is not None else []


class FellowshipStayed(Event, frozen=True, tag="FellowshipStayed"):
    territory: str
    # None if it was a card that kept it.
    roll: int | None = None

    def throws(self) -> Iterable[tuple[int, ...]]:
        return [(self.roll,)] if self.roll is not None else []


def path(game: Game) -> tuple[str, ...]:
    return game.board.paths["fellowship"]


def road_ahead(game: Game) -> tuple[str, ...]:
    """The territories that the Fellowship has still to leave, starting with the one it is in."""
    return path(game)[game.ledger(Journey).stop :]


def walk(play: Play, stops: int, roll: int | None = None) -> None:
    """Move the Fellowship on, or back, but not off its path."""
    journey, stages = play.game.ledger(Journey), path(play.game)
    stop = max(0, min(journey.stop + stops, len(stages) - 1))
    if stop != journey.stop:
        play.record(replace(journey, stop=stop))
        play.emit(FellowshipMoved(stages[journey.stop], stages[stop], roll))


def delay(play: Play, turns: int) -> None:
    journey = play.game.ledger(Journey)
    play.record(replace(journey, delays=journey.delays + turns))


def _turns_left(game: Game) -> int:
    # A roll lets it go one time in two, so a stop with a die takes two turns on average.
    ahead = road_ahead(game)
    return len(ahead) + sum(has(game, name, "die") for name in ahead) + game.ledger(Journey).delays


class Fellowship(RuleModule):
    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        super().check_table(board, options, players)
        if "fellowship" not in board.paths:
            raise Refusal(tr("Middle-earth is played only on its own board."))

    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (*super().turn_steps(game, player), MoveFellowship(player))

    def turns_left(self, game: Game) -> int | None:
        return _turns_left(game) - 1

    def markers(self, game: Game) -> tuple[Marker, ...]:
        return (
            *super().markers(game),
            Marker(road_ahead(game)[0], "fellowship", tr("the Fellowship")),
        )

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        if len(road_ahead(game)) > 1 or game.ledger(Journey).delays:
            found = Progress(
                tr("about {turns} until the Ring is destroyed", turns=TURN(_turns_left(game)))
            )
        else:
            alarm = tr("Any turn may now be the last: the Ring is at the fire.")
            found = Progress(joined([alarm, who_leads(game, viewer)]), is_alarm=True)
        return (*super().progress(game, viewer), found)

    def notes(self, game: Game) -> tuple[str, ...]:
        if game.outcome:
            return super().notes(game)
        ahead, delays = road_ahead(game), game.ledger(Journey).delays
        territory, last = ahead[0], local_name(ahead[-1])
        where = tr("The Fellowship is in {territory}.", territory=local_name(territory))
        if delays:
            where = tr(
                "The Fellowship is in {territory}, held up for {turns}.",
                territory=local_name(territory),
                turns=TURN(delays),
            )
        end = tr(
            "The game ends when it leaves {last}: {moves} to go, about {turns}.",
            last=last,
            moves=_MOVE(len(ahead)),
            turns=TURN(_turns_left(game)),
        )
        return (*super().notes(game), joined([where, end]))


class MoveFellowship(PlayerStep, frozen=True, tag="MoveFellowship"):
    def run(self, play: Play) -> None:
        here, *beyond = road_ahead(play.game)
        if play.game.ledger(Journey).delays:
            delay(play, -1)
            play.emit(FellowshipStayed(here))
            return
        roll = play.dice.roll(1)[0] if has(play.game, here, "die") else None
        if roll and roll < _LEAVES_ON:
            play.emit(FellowshipStayed(here, roll))
        elif beyond:
            walk(play, 1, roll)
        else:
            play.emit(FellowshipMoved(here, None, roll))
            reason = _RING_DESTROYED(scoring=play.rules.scoring(play.game))
            play.finish(by_score(play.game, reason))
