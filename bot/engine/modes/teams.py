"""Teams: turns alternate between them, allies reinforce each other, and the win is shared."""

from collections.abc import Mapping, Sequence

from bot.engine.core.base import Refusal
from bot.engine.core.dice import Dice, shuffled
from bot.engine.core.options import Option
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from languages import lazy, listed, tr
from maps.board import Board

_LINE_UPS = {"2v2": "2", "3v3": "2", "4v4": "2", "2v2v2": "3", "2v2v2v2": "4", "0": "off"}


def _read_teams(typed: str) -> str:
    if teams := _LINE_UPS.get(typed.casefold().replace("vs", "v").replace(" ", "")):
        return teams
    raise Refusal(
        tr("`teams` is how many there are: `2` (2v2, 3v3 or 4v4), `3` or `4` (in pairs), or `off`.")
    )


TEAMS = Option(
    "teams",
    "off",
    {
        "off": lazy("Everyone for themselves"),
        "2": lazy("Two teams: 2v2, 3v3 or 4v4"),
        "3": lazy("Three teams of two"),
        "4": lazy("Four teams of two"),
    },
    _read_teams,
)


class Teams(RuleModule):
    def line_up(self, players: Sequence[str], options: Mapping[str, str]) -> list[Sequence[str]]:
        """The list is dealt round the teams, as turns will go."""
        teams = int(options["teams"])
        return [players[team::teams] for team in range(teams)]

    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        super().check_table(board, options, players)
        teams = int(options["teams"])
        if players % teams or players < 2 * teams:
            needed = listed("468", "or") if teams == 2 else 2 * teams
            raise Refusal(
                tr(
                    "{teams} teams take {needed} players, not {players}.",
                    teams=teams,
                    needed=needed,
                    players=players,
                )
            )

    def seating(self, players: Sequence[str], options: Mapping[str, str], dice: Dice) -> list[str]:
        teams = shuffled(self.line_up(players, options), dice)
        rows = zip(*(shuffled(team, dice) for team in teams), strict=True)
        return [player for row in rows for player in row]

    def allies(self, game: Game, player: str) -> tuple[str, ...]:
        if player not in game.players:
            return super().allies(game, player)
        return game.players[_team_of(game, player) :: int(game.options["teams"])]

    def labels(self, game: Game, player: str) -> tuple[str, ...]:
        return (
            *super().labels(game, player),
            tr("team {number}", number=_team_of(game, player) + 1),
        )


def _team_of(game: Game, player: str) -> int:
    return game.players.index(player) % int(game.options["teams"])
