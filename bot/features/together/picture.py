"""A round of plans, as a scene for each of its battles."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from bot.engine import Event, Game, events
from bot.tables import Entry, Table
from bot.ui.scenes import scene_of
from languages import tr
from maps.game_map import GameMap
from renderer import Scene, draw_timelapse

_MOST_FRAMES = 20
_FRAME_MS = 900


def round_to_replay(before: Game | None, entries: Sequence[Entry]) -> list[Event]:
    """The events of a round of plans among these entries, if it had battles that all could see."""
    for entry in entries if before and not before.rules.hides_the_board(before) else ():
        kinds = set(map(type, entry.events))
        if kinds >= {events.PlansPlayed, events.Fought}:
            return entry.events_seen_by(None)
    return []


def draw_battles(table: Table, game_map: GameMap, before: Game, happened: Sequence[Event]) -> bytes:
    return draw_timelapse(battle_scenes(table, game_map, before, happened), _FRAME_MS)


def battle_scenes(
    table: Table, game_map: GameMap, before: Game, happened: Sequence[Event]
) -> list[Scene]:
    """The placements, the battles in order, and the moves. In a long round battles share scenes."""
    battles = [index for index, event in enumerate(happened) if isinstance(event, events.Fought)]
    moves = [i for i in range(battles[-1], len(happened)) if isinstance(happened[i], events.Moved)]
    starts = [0, *battles[:: ceil(len(battles) / _MOST_FRAMES)], *moves[:1]]
    scenes, position = [], before
    for start, end in zip(starts, [*starts[1:], len(happened)], strict=True):
        part, earlier = happened[start:end], position
        position = _after(earlier, part)
        scene = scene_of(replace(table, game=position, paused=None), game_map, None, earlier, part)
        movers = {event.attacker for event in part if isinstance(event, events.Fought)}
        doing = tr("to attack") if movers else tr("All move") if start else tr("All place")
        sides = tuple(replace(side, to_move=side.colour in movers) for side in scene.sides)
        scenes.append(replace(scene, sides=sides, doing=doing))
    return scenes


def _after(position: Game, happened: Sequence[Event]) -> Game:
    """The board after these events, since the log keeps no position from within a round."""
    owners, armies = dict(position.owners), dict(position.armies)
    for event in happened:
        if isinstance(event, events.Placed):
            armies[event.territory] += event.armies
        elif isinstance(event, events.Fought):
            armies |= {event.origins[0]: event.attackers, event.target: event.defenders}
        elif isinstance(event, events.Conquered):
            owners[event.target] = event.player
        elif isinstance(event, events.Occupied | events.Moved):
            armies[event.origin] -= event.armies
            armies[event.target] += event.armies
    return replace(position, owners=owners, armies=armies)
