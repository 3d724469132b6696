"""How many days whole games take by chat: `python -m benchmarks.days [--write]`.

The strong computer player plays the games. Each seat is then given a person who looks in a few
times a day, at random moments between 8:00 and midnight, and who plays whenever the game is waiting
for them. No clock runs out. `--write` makes the table behind the lobby's estimate instead.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from statistics import mean, median

import click
import msgspec

from bot.ai.selfplay import play_game
from bot.engine import preset_named
from bot.engine.events import PlanningBegan, TurnStarted
from bot.features.lobby.lengths import LENGTHS, LOOKS_A_DAY, Length
from maps.catalogue import built_in

# Each go of a game, as the players whom it waits for.
Goes = list[tuple[str, ...]]

_WAKING = 8 / 24, 1
_TURNS = ("in-turn", "together")


def goes_of(name: str, options: Mapping[str, str], players: int, seed: str) -> tuple[int, Goes]:
    """A game's rounds, and its goes."""
    board, goes = built_in(preset_named(name).map).board, Goes()
    for move in play_game(name, board, options, ["strong"] * players, seed):
        for event in move.events:
            if isinstance(event, TurnStarted | PlanningBegan):
                goes.append(event.order if isinstance(event, PlanningBegan) else (event.player,))
    return move.game.round, goes


def days_taken(goes: Goes, looks: int, seed: str) -> float:
    def next_look(player: str, now: float) -> float:
        """Whoever has just played is still there."""
        for day in (int(now), int(now) + 1):
            rng = Random(f"{seed} {player} {day}")
            moments = [day + rng.uniform(*_WAKING) for _ in range(looks)]
            if later := [moment for moment in moments if moment >= now]:
                return min(later)
        raise AssertionError("Everybody looks in every day.")

    start = now = Random(seed).uniform(*_WAKING)
    for waiting in goes:
        now = max(next_look(player, now) for player in waiting)
    return now - start


def _settings() -> Iterator[tuple[str, dict[str, str], Sequence[int]]]:
    for turns in _TURNS:
        yield "classic", {"turns": turns}, (2, 3, 4, 6, 8)
        for goal in ("60%", "70%", "80%", "missions", "capitals"):
            yield "classic", {"turns": turns, "goal": goal}, (2, 4, 7)
        yield "classic", {"turns": turns, "teams": "2"}, (4, 8)
        yield "classic", {"turns": turns, "sets": "fixed"}, (2, 4, 7)
        yield "drunken", {"turns": turns}, (2, 3, 4)
    yield "zombies", {}, (2, 3, 4, 6, 8)
    yield "zombies", {"goal": "70%"}, (2, 4, 7)
    yield "middle-earth", {}, (2, 3, 4)


def _length(name: str, options: dict[str, str], players: int, games: int) -> Length:
    played = [goes_of(name, options, players, f"days {n}") for n in range(games)]
    days = [days_taken(goes, LOOKS_A_DAY, str(n)) / r for n, (r, goes) in enumerate(played)]
    goes = [len(goes) / rounds for rounds, goes in played]
    rounds = round(median(rounds for rounds, _ in played))
    return Length(name, options, players, rounds, round(mean(goes), 1), round(mean(days), 2))


@click.command()
@click.option("--games", default=100, help="For each row.")
@click.option("--write", is_flag=True)
def main(games: int, write: bool) -> None:
    if write:
        rows = [
            msgspec.json.encode(_length(name, options, players, games)).decode()
            for name, options, counts in _settings()
            for players in counts
        ]
        Path(str(LENGTHS)).write_text("[\n" + ",\n".join(rows) + "\n]\n", "utf-8")
        return
    for players in (2, 4, 6):
        for turns in _TURNS:
            options = {"turns": turns}
            played = [goes_of("classic", options, players, f"days {n}") for n in range(games)]
            days = [
                median(days_taken(goes, looks, str(n)) for n, (_, goes) in enumerate(played))
                for looks in (1, 3, 6)
            ]
            rounds = median(rounds for rounds, _ in played)
            click.echo(
                f"{players} players, {turns}: {rounds:.0f} rounds; days with 1, 3 and 6 looks: "
                + ", ".join(f"{each:.1f}" for each in days)
            )


if __name__ == "__main__":
    main()
