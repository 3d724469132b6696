"""A whole game looked back on: a scene for each turn, and each player's fortunes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf

from msgspec.structs import replace

from bot.engine import Game, Words, mention
from bot.engine.core.codec import decode_position
from bot.engine.events import GameOver, GoBegan, TurnEnded
from bot.features.ratings.results import luck_by_side
from bot.runtime.pool import WorkFailed
from bot.runtime.work import QUICK, run_work
from bot.tables import Entry, History, Table
from bot.tables.costs import reading_cost
from bot.tables.history import decode_entry
from bot.ui.images import Images, Picture
from bot.ui.scenes import scene_of, sides_of
from languages import capitalised, tr
from maps.catalogue import BUILT_IN
from maps.game_map import GameMap
from renderer import Scene, Series, draw_timelapse

_MOST_TURNS = 300


def turn_starts(entries: Sequence[Entry]) -> list[int]:
    """The entries with which a turn began or the game ended, thinned out in a very long game."""
    numbers = [
        e.number for e in entries if any(isinstance(x, GoBegan | GameOver) for x in e.events)
    ]
    stride = len(numbers) // _MOST_TURNS + 1
    return list(dict.fromkeys([*numbers[::stride], entries[-1].number]))


def stored_turn_starts(records: Sequence[bytes]) -> list[int]:
    return turn_starts([decode_entry(record) for record in records])


def draw_replay(
    table: Table, game_map: GameMap, stored: Mapping[int, bytes], viewer: str | None
) -> bytes:
    """Draw the time-lapse. `stored` has each frame's position, by its entry."""
    ruleset = table.started().ruleset
    positions = {entry: decode_position(data, ruleset) for entry, data in stored.items()}
    return draw_timelapse(replay_scenes(table, game_map, positions, viewer))


def replay_scenes(
    table: Table, game_map: GameMap, positions: Mapping[int, Game], viewer: str | None
) -> list[Scene]:
    outcome, table = table.started().outcome, replace(table, paused=None, closed=None)
    scenes = []
    for entry, position in positions.items():
        if outcome and position.rules.hides_the_board(position):
            # With its outcome put in, an old position is seen as a finished game is: without fog.
            position = replace(position, outcome=outcome)
        scenes.append(scene_of(table.as_at(entry, position), game_map, viewer))
    return scenes


def of_the_past(scene: Scene, when: str, entries: Sequence[Entry]) -> Scene:
    """The scene, headed with the turn that it shows and not with the one that came next."""
    ended = (x for entry in entries for x in entry.events if isinstance(x, TurnEnded))
    player = next((event.player for event in ended), None)
    sides = tuple(replace(side, to_move=side.colour == player) for side in scene.sides)
    doing = tr("has played") if player else tr("Looking back")
    return replace(scene, caption=capitalised(when), doing=doing, sides=sides)


def chart_series(table: Table, entries: Sequence[Entry], positions: Sequence[Game]) -> list[Series]:
    game = table.started()
    luck = luck_by_side(event for entry in entries for event in entry.events)
    after_each_round = [
        next((p for p in positions if p.round > number), game)
        for number in range(1, max(game.round, 1) + 1)
    ]
    return [
        Series(side, tuple(p.armies_of(side.colour) for p in after_each_round), luck[side.colour])
        for side in sides_of(table, game, None)
        if side.colour in game.players
    ]


def format_luck(series: Sequence[Series], words: Words) -> str:
    each = ", ".join(
        tr("{player} {luck:+.1f}", player=mention(one.side.colour), luck=round(one.luck, 1) + 0)
        for one in series
    )
    return tr(
        "🎲 Luck, in {armies} that the dice gave or took against the odds: {players}.",
        armies=words.army.plural,
        players=each,
    )


async def timelapse(
    images: Images, history: History, table: Table, viewer: str | None, *, once: bool = False
) -> Picture:
    """The game's time-lapse. One that is made only `once`, at the end, may take a thread's time."""
    most = QUICK if once and table.map_key in BUILT_IN else inf
    records, where, data = await history.stored_standing(), (table.channel, table.game_name), b""
    with suppress(WorkFailed):
        turns = await run_work(
            partial(stored_turn_starts, records), min(reading_cost(records), most), *where
        )
        stored = dict(sorted((await history.stored_positions(turns)).items()))
        draw = partial(draw_replay, table, await images.game_map(table), stored, viewer)
        data = await images.draw(draw, most, *where, slow=True, lane="long")
    alt_text = tr(
        "Time-lapse of the map, turn by turn, to round {round}.", round=table.started().round
    )
    return Picture(data, "replay.gif", alt_text)
