"""A plan as text to edit: one step a line, in words that are read back as the same steps."""

from bot.engine import Action, Game, Place
from bot.engine.plans.steps import (
    USUAL_THRESHOLD,
    Advance,
    ClaimList,
    MoveIn,
    PlaceSafely,
    Steps,
    TradeBest,
    Transfer,
)
from bot.games.registry import written
from bot.orders.parsing.spellings import spelt
from bot.orders.verb import pieces_written
from languages import local_name


def plan_as_text(seen: Game, steps: Steps) -> str:
    return "\n".join(" ".join(filter(None, _words(step, seen))) for step in steps)


def _words(step: Action, seen: Game) -> list[str | None]:
    to = f" {spelt('to')} "
    match step:
        case Advance():
            has_threshold = step.threshold not in (None, USUAL_THRESHOLD)
            return [
                _spelt("attack", to.join(map(local_name, step.path))),
                _spelt(step.dice, "dice") if step.dice else None,
                _pieces(step.pieces, seen),
                _spelt("keep", step.keep) if step.keep else None,
                _spelt("move", step.move) if step.move != "all" else None,
                _spelt("if", f"{step.threshold}%") if has_threshold else None,
                spelt("or go on") if step.go_on else None,
            ]
        case Transfer():
            amount = _spelt("leave", step.leave) if step.leave else _spelt(step.amount)
            ends = to.join(map(local_name, (step.origin, step.target)))
            return [spelt("fortify"), ends, amount, _pieces(step.pieces, seen)]
        case Place():
            rest = "the rest" if step.placements[1:] else "all"
            shares = (
                _spelt(
                    each.armies or rest,
                    *["neutral"] * each.neutral,
                    "on",
                    local_name(each.territory),
                )
                for each in step.placements
            )
            return [spelt("place"), ", ".join(shares)]
        case PlaceSafely():
            return [_spelt("place", "spread")]
        case TradeBest():
            return [_spelt("trade", "best"), step.bonus and local_name(step.bonus)]
        case MoveIn():
            return [_spelt("move in", step.amount)]
        case ClaimList():
            wanted = [*map(local_name, step.territories), *[spelt("any")] * step.then_any]
            return [spelt("claim"), ", ".join(wanted)]
    order = written(step, seen)
    return [spelt(order.verb), order.text]


def _spelt(*words: object) -> str:
    return " ".join(spelt(str(word)) for word in words)


def _pieces(pieces: int | None, seen: Game) -> str:
    return pieces_written(seen, pieces).strip()
