"""An even start: later seats get extra armies with their first reinforcements."""

from collections.abc import Mapping, Sequence

from bot.engine.core.options import Option
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Income, Progress
from bot.engine.core.words import mention
from languages import coded, lazy, tr

_PLAYING_LATER = coded("playing-later", "playing later")


def start_option(most_players: int = 2) -> Option:
    return Option(
        "start",
        "even",
        {
            "even": lazy("Whoever plays later gets extra armies in the first round"),
            "plain": lazy("Nobody gets extra armies for playing later"),
        },
        off="plain",
        applies=lambda options, players: players <= most_players and _is_in_turn(options),
        in_older_games="plain",
    )


def _is_in_turn(options: Mapping[str, str]) -> bool:
    return options.get("turns") != "together"


class EvenStart(RuleModule):
    """Each game says what its seats are owed."""

    def owed_to_seats(self, game: Game) -> Sequence[int]:
        """In turn order. Empty if no seat is owed anything."""
        raise NotImplementedError

    def income(self, game: Game, player: str) -> tuple[Income, ...]:
        income = super().income(game, player)
        extra = self._extras(game).get(player) if game.round == 1 else None
        return (*income, Income(_PLAYING_LATER, extra)) if extra else income

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        extras, order = self._extras(game) if game.round == 1 else {}, game.players.index
        to_come = (
            Progress(
                tr(
                    "{player} gets {armies} more for playing later",
                    player=mention(player),
                    armies=game.words.army(extra),
                )
            )
            for player, extra in extras.items()
            if player != viewer and order(player) > order(game.go.player or player)
        )
        return (*super().progress(game, viewer), *to_come)

    def _extras(self, game: Game) -> dict[str, int]:
        if game.options["start"] != "even" or not _is_in_turn(game.options):
            return {}
        owed = zip(game.players, self.owed_to_seats(game), strict=False)
        return {player: extra for player, extra in owed if extra}
