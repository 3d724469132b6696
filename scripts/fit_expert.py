"""Fits the expert's weights. It needs numpy: `pip install -e '.[fit]'`.

.venv/bin/python -m scripts.fit_expert play FOLDER {rising,flat,timed} [--games N] [--seed S]
.venv/bin/python -m scripts.fit_expert fit FOLDER

`play` adds games to the folder, with the expert as it now is. `fit` rewrites
bot/ai/expert/weights.json from all the games there. Run them by turns.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
from msgspec.structs import asdict, replace
from tqdm import trange

import bot.ai.expert
from bot.ai.expert.evaluation import NAMES, Weights, read_weights
from scripts.fitting import games, samples
from scripts.fitting.regression import log_loss, logistic, temporal_differences

WEIGHTS = Path(bot.ai.expert.__file__).with_name("weights.json")
GUESSES = Path(games.__file__).with_name("guesses.json")


def play(args: argparse.Namespace) -> None:
    seats: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    for number in trange(args.games, leave=False, disable=None):
        played = games.play(args.profile, f"fit:{args.seed}:{args.profile}:{number}")
        games.keep(args.folder, args.profile, played)
        if outcome := played.turns[-1][1].outcome:
            seats.update(played.kinds.values())
            wins.update({played.kinds[outcome.winners[0]]: len(played.kinds)})
    print("Wins ÷ a fair share:", *(f"{kind} {wins[kind] / seats[kind]:.2f}" for kind in seats))


def fitted(played: list[games.Played], weights: Weights) -> Weights:
    """The replies come first, because the rest is counted with their help."""
    openings = list(samples.replies(played))
    for part in "breaking", "killing":
        rows, taken = zip(*(each[1:] for each in openings if each[0] == part), strict=True)
        found = logistic(np.array(rows), np.array(taken), np.array(getattr(weights, part)))
        weights = replace(weights, **{part: tuple(found)})
    data = samples.positions(played, weights)
    skills = [0.0] * (data.rating.shape[2] - len(weights.rating))
    guess = np.array([*weights.strength, *weights.sharpness, *weights.rating, *skills])
    found = temporal_differences(data, guess)
    print(f"  log loss: {log_loss(data, guess):.4f} as guessed, {log_loss(data, found):.4f} fitted")
    ends = np.cumsum([len(weights.strength), len(weights.sharpness), len(weights.rating)])
    strength, sharpness, rating, _ = map(tuple, np.split(found, ends))
    return replace(weights, strength=strength, sharpness=sharpness, rating=rating)


def fit(args: argparse.Namespace) -> None:
    document = json.loads(WEIGHTS.read_bytes())
    for profile in [args.profile] if args.profile else games.TABLES:
        if played := list(games.kept(args.folder, profile)):
            print(f"{profile}: {len(played)} games")
            weights = fitted(played, read_weights(GUESSES.read_bytes(), profile))
            document[profile] = {
                part: {name: round(w, 3) for name, w in zip(NAMES[part], row, strict=True)}
                for part, row in asdict(weights).items()
            }
    WEIGHTS.write_text(json.dumps(document, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the expert's weights.")
    commands = parser.add_subparsers(required=True)
    playing, fitting = commands.add_parser("play"), commands.add_parser("fit")
    for command, run in (playing, play), (fitting, fit):
        command.add_argument("folder", type=Path)
        command.set_defaults(run=run)
    playing.add_argument("profile", choices=games.TABLES)
    playing.add_argument("--games", type=int, default=300)
    playing.add_argument("--seed", default="1", help="another for each run")
    fitting.add_argument("--profile", choices=games.TABLES, help="leave the others as they are")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
