"""Ways for any game to end before a conquest: a last round, or a share of the board."""

from collections.abc import Iterator
from math import ceil

from bot.engine.core.base import Refusal, Step
from bot.engine.core.options import Option, whole_number
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Outcome
from bot.engine.core.terms import Progress
from bot.engine.core.words import address, listed, mention
from bot.engine.turn.endings import Ending, scores_by_side

_MOST_ROUNDS = 999
# So few territories are within one ordinary turn's reach.
_WITHIN_REACH = 3


def _read_rounds(typed: str) -> str:
    if rounds := whole_number(typed, 1, _MOST_ROUNDS):
        return str(rounds)
    raise Refusal(f"`rounds` is a number from 1 to {_MOST_ROUNDS}, or `off`.")


ROUNDS = Option(
    "rounds",
    "off",
    {"off": "No round limit"}
    | {rounds: f"The best score after round {rounds} wins" for rounds in ("10", "15", "20", "30")},
    _read_rounds,
    "The best score after round {} wins",
)


def goal_option(**own_goals: str) -> Option:
    goals = {"world": "Be the last one left", **own_goals}

    def read_share(typed: str) -> str:
        digits = typed.casefold().removesuffix("percent").removesuffix("%").strip()
        if share := whole_number(digits, 51, 100):
            return f"{share}%"
        named = ", ".join(f"`{goal}`" for goal in goals)
        raise Refusal(f"In this game `goal` can be {named} or a share from `51%` to `100%`.")

    meaning = "The first to hold {} of the board wins"
    shares = {share: meaning.format(share) for share in ("60%", "70%", "80%")}
    return Option("goal", "world", goals | shares, read_share, meaning)


class SureEnd(RuleModule):
    def round_end_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().round_end_steps(game), CheckLastRound())

    def outcome(self, game: Game) -> Outcome | None:
        if outcome := super().outcome(game):
            return outcome
        if game.go.attacked and (needed := _territories_needed(game)):
            for player in self.contenders(game):
                if len(game.friendly_territories(player)) >= needed:
                    reason = f"holding {game.options['goal']} of the board"
                    return Outcome(self.allies(game, player), reason)
        return None

    def turns_left(self, game: Game) -> int | None:
        turns, last = super().turns_left(game), _last_round(game)
        if not last:
            return turns
        living, player = game.living, game.go.player
        in_this_round = len(living) - 1 - living.index(player) if player in living else 0
        until_last = (last - game.round) * len(living) + in_this_round
        return until_last if turns is None else min(turns, until_last)

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        found = list(_share_progress(game, viewer))
        if (last := _last_round(game)) and game.round >= last:
            alarm = f"Round {last} is the last. Then the winner has {self.scoring(game)}."
            found.append(Progress(alarm + who_leads(game, viewer), is_alarm=True))
        elif last and game.round:
            found.append(Progress(f"Round {game.round} of {last}"))
        return (*super().progress(game, viewer), *found)

    def notes(self, game: Game) -> tuple[str, ...]:
        notes = list(super().notes(game))
        if game.outcome:
            return tuple(notes)
        if needed := _territories_needed(game):
            notes.append(f"The first to hold {game.words.territory(needed)} wins.")
        if last := _last_round(game):
            notes.append(f"Round {last} is the last. Then the winner has {self.scoring(game)}.")
        return tuple(notes)


def _territories_needed(game: Game) -> int | None:
    goal = game.options["goal"]
    return ceil(len(game.owners) * int(goal[:-1]) / 100) if goal[-1] == "%" else None


def _share_progress(game: Game, viewer: str | None) -> Iterator[Progress]:
    if not (needed := _territories_needed(game)):
        return
    for side in dict.fromkeys(game.rules.allies(game, player) for player in game.living):
        held = len(game.friendly_territories(side[0]))
        phrase = f"{held} of {game.words.territory(needed)}"
        if viewer in side:
            yield Progress(phrase)
        elif game.round and needed - held <= _WITHIN_REACH:
            yield Progress(f"Close to winning: {listed(map(mention, side))}, with {phrase}.", True)


def who_leads(game: Game, viewer: str | None) -> str:
    """A sentence to add to another, if the scores can be seen."""
    if game.rules.hides_the_board(game):
        return ""
    return f" Ahead now: {listed(address(p, viewer) for p in by_score(game, '').winners)}."


def _last_round(game: Game) -> int | None:
    limit = whole_number(game.options["rounds"], 1, _MOST_ROUNDS)
    return min(filter(None, (limit, game.ledger(Ending).last_round)), default=None)


def by_score(game: Game, reason: str) -> Outcome:
    """The side with the best score wins, and equal sides share the win."""
    scores = scores_by_side(game)
    best = {player for side in scores if scores[side] == max(scores.values()) for player in side}
    return Outcome(tuple(player for player in game.players if player in best), reason)


class CheckLastRound(Step, frozen=True, tag="Reckoning"):
    def run(self, play: Play) -> None:
        game, last = play.game, _last_round(play.game)
        if last and game.round >= last:
            play.finish(by_score(game, f"{play.rules.scoring(game)}, after round {game.round}"))
