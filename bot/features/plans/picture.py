"""A plan on the map, for its writer alone."""

from collections import Counter
from itertools import pairwise

from msgspec.structs import astuple, replace

from bot.engine import Game
from bot.engine.plans.preview import Forecast, Preview
from bot.engine.plans.steps import Advance
from bot.games.marks import marks_from
from bot.games.registry import unit_of
from languages import tr
from renderer import Arrow, Holding, Icon, Mark, Scene, circle
from renderer.primitives.colours import INK, WHITE

_TARGET = Mark("planned target")
_RINGS = (0.62, INK), (0.54, WHITE), (0.4, INK), (0.27, WHITE), (0.12, INK)
_TARGET_ICON = Icon(layers=[(circle((0, 0), radius), colour) for radius, colour in _RINGS])


def with_plan(scene: Scene, player: str, foreseen: Preview) -> Scene:
    """The board as it stands, with what each step does. No result of the dice is shown.

    A step that goes somewhere is an arrow. Any other shows the armies and markers that it adds or
    takes away, or failing that, what it is aimed at.
    """
    holdings, arrows = dict(scene.holdings), list(scene.arrows)
    for forecast in foreseen.forecasts:
        if forecast.fault:
            continue
        if moves := _arrows(forecast, player):
            arrows += moves
        elif changed := _changed(holdings, forecast):
            holdings |= changed
        else:
            for name in _targets(forecast):
                marks = dict.fromkeys((*holdings[name].marks, _TARGET))
                holdings[name] = replace(holdings[name], marks=tuple(marks))
    return replace(
        scene,
        doing=tr("is planning"),
        sides=tuple(replace(side, to_move=side.colour == player) for side in scene.sides),
        holdings=holdings,
        arrows=tuple(arrows),
        icons={**scene.icons, _TARGET.kind: _TARGET_ICON},
    )


def _arrows(forecast: Forecast, player: str) -> list[Arrow]:
    if isinstance(forecast.step, Advance):
        return [Arrow(*leg, player, "attack") for leg in pairwise(forecast.step.path)]
    return marks_from(forecast.events, unit_of(forecast.before).depictions).arrows


def _changed(holdings: dict[str, Holding], forecast: Forecast) -> dict[str, Holding]:
    """The holdings in which the step changes the armies or the markers."""
    before, after, changed = forecast.before, forecast.after, {}
    if not after:
        return {}
    for name, armies in after.armies.items():
        if more := armies - before.armies[name]:
            was = holdings[name]
            # On land that the plan has still to take, the badge counts its present owner's.
            shown = max(was.armies + more, 0) if was.side == before.owners[name] else was.armies
            changed[name] = replace(was, armies=shown, change=was.change + more)
    markers = _markers(after)
    markers.subtract(_markers(before))
    for (name, kind), more in markers.items():
        if more:
            changed[name] = _with_more(changed.get(name, holdings[name]), kind, more)
    return changed


def _markers(game: Game) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for marker in game.rules.markers(game):
        counts[marker.territory, marker.kind] += marker.count
    return counts


def _with_more(holding: Holding, kind: str, more: int) -> Holding:
    others = tuple(mark for mark in holding.marks if mark.kind != kind)
    count = sum(mark.count for mark in holding.marks if mark.kind == kind) + more
    return replace(holding, marks=(*others, Mark(kind, count)) if count > 0 else others)


def _targets(forecast: Forecast) -> list[str]:
    """The territories among an action's fields, which is all that is known of a game's own."""
    fields = astuple(forecast.action)[1:] if forecast.action else ()
    return [field for field in fields if isinstance(field, str) and field in forecast.before.owners]
