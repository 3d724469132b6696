"""Ways for any game to end before a conquest: a last round, or a share of the board."""

from collections.abc import Iterator
from math import ceil

from bot.engine.core.base import Refusal, Step
from bot.engine.core.options import Option, whole_number
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Outcome
from bot.engine.core.terms import Progress
from bot.engine.core.words import address, mention
from bot.engine.turn.endings import Ending, scores_by_side
from languages import Wording, coded, joined, lazy, listed, tr

_MOST_ROUNDS = 999
# So few territories are within one ordinary turn's reach.
_WITHIN_REACH = 3


def _read_rounds(typed: str) -> str:
    if rounds := whole_number(typed, 1, _MOST_ROUNDS):
        return str(rounds)
    raise Refusal(
        tr("`rounds` is a number from 1 to {most_rounds}, or `off`.", most_rounds=_MOST_ROUNDS)
    )


_AFTER_ROUND = lazy("The best score after round {value} wins")
_FIRST_TO_HOLD = lazy("The first to hold {value} of the board wins")
_HOLDS_SHARE = coded("share", "holding {share} of the board")
_LEADS_AT_THE_END = coded("round-limit", "{scoring}, after round {round}")
ROUNDS = Option(
    "rounds",
    "off",
    {"off": lazy("No round limit")}
    | {rounds: _AFTER_ROUND(value=rounds) for rounds in ("10", "15", "20", "30")},
    _read_rounds,
    _AFTER_ROUND,
)


def goal_option(**own_goals: Wording) -> Option:
    goals: dict[str, Wording] = {"world": lazy("Be the last one left"), **own_goals}

    def read_share(typed: str) -> str:
        digits = typed.casefold().removesuffix("percent").removesuffix("%").strip()
        if share := whole_number(digits, 51, 100):
            return f"{share}%"
        named = ", ".join(f"`{goal}`" for goal in goals)
        raise Refusal(
            tr("In this game `goal` can be {named} or a share from `51%` to `100%`.", named=named)
        )

    shares = {share: _FIRST_TO_HOLD(value=share) for share in ("60%", "70%", "80%")}
    return Option("goal", "world", goals | shares, read_share, _FIRST_TO_HOLD)


class SureEnd(RuleModule):
    def round_end_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().round_end_steps(game), CheckLastRound())

    def outcome(self, game: Game) -> Outcome | None:
        if outcome := super().outcome(game):
            return outcome
        if game.go.attacked and (needed := _territories_needed(game)):
            for player in self.contenders(game):
                if len(game.friendly_territories(player)) >= needed:
                    reason = _HOLDS_SHARE(share=game.options["goal"])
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
            alarm = tr(
                "Round {last} is the last. Then the winner has {scoring}.",
                last=last,
                scoring=self.scoring(game),
            )
            found.append(Progress(joined([alarm, who_leads(game, viewer)]), is_alarm=True))
        elif last and game.round:
            found.append(Progress(tr("Round {round} of {last}", round=game.round, last=last)))
        return (*super().progress(game, viewer), *found)

    def notes(self, game: Game) -> tuple[str, ...]:
        notes = list(super().notes(game))
        if game.outcome:
            return tuple(notes)
        if needed := _territories_needed(game):
            notes.append(
                tr(
                    "The first to hold {territories} wins.",
                    territories=game.words.territory(needed),
                )
            )
        if last := _last_round(game):
            notes.append(
                tr(
                    "Round {last} is the last. Then the winner has {scoring}.",
                    last=last,
                    scoring=self.scoring(game),
                )
            )
        return tuple(notes)


def _territories_needed(game: Game) -> int | None:
    goal = game.options["goal"]
    return ceil(len(game.owners) * int(goal[:-1]) / 100) if goal[-1] == "%" else None


def _share_progress(game: Game, viewer: str | None) -> Iterator[Progress]:
    if not (needed := _territories_needed(game)):
        return
    for side in dict.fromkeys(game.rules.allies(game, player) for player in game.living):
        held = len(game.friendly_territories(side[0]))
        share = tr("{held} of {territories}", held=held, territories=game.words.territory(needed))
        if viewer in side:
            yield Progress(share)
        elif game.round and needed - held <= _WITHIN_REACH:
            yield Progress(
                tr(
                    "Close to winning: {players}, with {share}.",
                    players=listed(map(mention, side)),
                    share=share,
                ),
                True,
            )


def who_leads(game: Game, viewer: str | None) -> str:
    """A sentence to add to another, if the scores can be seen."""
    if game.rules.hides_the_board(game):
        return ""
    return tr(
        "Ahead now: {winners}.",
        winners=listed(address(p, viewer) for p in by_score(game, "").winners),
    )


def _last_round(game: Game) -> int | None:
    limit = whole_number(game.options["rounds"], 1, _MOST_ROUNDS)
    return min(filter(None, (limit, game.ledger(Ending).last_round)), default=None)


def by_score(game: Game, reason: Wording) -> Outcome:
    """The side with the best score wins, and equal sides share the win."""
    scores = scores_by_side(game)
    best = {player for side in scores if scores[side] == max(scores.values()) for player in side}
    return Outcome(tuple(player for player in game.players if player in best), reason)


class CheckLastRound(Step, frozen=True, tag="Reckoning"):
    def run(self, play: Play) -> None:
        game, last = play.game, _last_round(play.game)
        if last and game.round >= last:
            play.finish(
                by_score(
                    game, _LEADS_AT_THE_END(scoring=play.rules.scoring(game), round=game.round)
                )
            )
