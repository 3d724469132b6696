"""Whether a table from outside agrees with itself, and can be shown and played on."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from bot.ai import LEVELS
from bot.archive.errors import ExportError
from bot.engine import (
    NEUTRAL,
    Game,
    PlayerDecision,
    PlayerStep,
    Refusal,
    SeededDice,
    TimeOut,
    apply,
    pending,
    view,
)
from bot.engine.cards.sets import WILD
from bot.engine.combat.attack import Occupying
from bot.engine.turn.rounds import StartRound
from bot.features.lobby.invitations import MOST_INVITED
from bot.features.lobby.new_tables import LONGEST_TITLE
from bot.features.ratings.results import luck_by_side
from bot.games.common_story import format_outcome
from bot.games.registry import unit_of
from bot.tables import Entry, Seat, Table, options
from bot.tables.table import HOLIDAY_ALLOWANCE
from bot.ui.formatting import with_names
from bot.ui.narration import narrate
from bot.ui.scenes import scene_of
from maps.game_map import GameMap
from renderer import COLOURS

# Each entry of a log, with the position after it.
Past = list[tuple[Entry, Game | None]]

_LARGEST_COUNT = 999_999
_LONGEST_NAME = 100
# In the year 3000, which every platform's dates can still hold.
_LATEST_TIME = 32_503_680_000
# Enough to use up the agenda, and to come round to every player and the end of a round.
_GOES_PER_PLAYER = 2


def _require(holds: object, where: str, problem: str) -> None:
    if not holds:
        raise ExportError(f"`{where}`: {problem}.")


def _are_ids(*ids: int | None) -> bool:
    return all(each is None or 0 < each < 2**63 for each in ids)


def check_table(table: Table) -> None:
    colours = [seat.colour for seat in table.seats]
    _require(
        len(set(colours) & set(COLOURS)) == len(colours) <= table.preset.players[-1],
        "table.seats",
        "each seat needs a colour of its own",
    )
    _require(
        _are_ids(
            table.guild,
            table.host,
            *table.former_players,
            *table.invited,
            *table.names,
            *table.seats_held,
        ),
        "table",
        "`guild`, `host`, `former_players` and `invited` hold Discord ids",
    )
    _require(len(table.name) <= LONGEST_TITLE, "table.name", "it is too long")
    _require(
        all(len(n) <= _LONGEST_NAME for n in table.names.values()), "table.names", "one is too long"
    )
    _require(len(table.invited) <= MOST_INVITED, "table.invited", "there are too many")
    for index, seat in enumerate(table.seats):
        _check_seat(seat, table, f"table.seats[{index}]")
    _check_options(table)
    has_end = 0 < (table.paused_until or 0) < _LATEST_TIME
    is_dated = has_end if table.paused == "players" else table.paused_until is None
    _require(
        is_dated, "table.paused_until", "a pause that the players agreed has one, and no other"
    )
    for offer in table.proposals:
        is_sound = table.game and offer.maker in (None, *colours) and 0 <= offer.number < 2**32
        _require(is_sound, "table.proposals", "an offer is not of this game")
        with _trying("table.proposals", "shown"):
            offer.what(None), offer.needed(table), offer.remarks(table)
    if game := table.game:
        _require(sorted(game.players) == sorted(colours), "table.seats", "not the game's players")
        _require(table.seeds, "table.seeds", "a game that has started has a seed")
        rules = table.game_name, table.preset.resolve(options.engine_options(table.options))
        _require(
            (game.ruleset.game, game.options) == rules,
            "table.game.ruleset",
            "not the game and the options that `table` names",
        )


def _check_seat(seat: Seat, table: Table, where: str) -> None:
    _require(_are_ids(seat.user, seat.left_by), where, "`user` is not a Discord id")
    _require(not seat.user or table.seat_of(seat.user) is seat, where, "that user has two seats")
    _require(seat.computer in (None, *LEVELS), where, "there is no such computer player")
    out_of_play = table.game and seat.colour in (*table.game.out, *table.game.lapsed)
    is_held = bool(seat.user) != bool(seat.computer) or (seat.is_empty and out_of_play)
    is_over = table.status == "finished"
    _require(is_held or is_over, where, "it needs either a user or a computer player")
    _require(_are_ids(*(holder.user for holder in seat.earlier)), where, "`earlier` has a bad id")
    names = [seat.name + seat.username, *(each.name + each.username for each in seat.earlier)]
    _require(max(map(len, names)) <= 2 * _LONGEST_NAME, where, "the name is too long")
    _require(0 <= seat.last_entry <= table.head, where, "`last_entry` is not in the log")
    _require(0 <= seat.played_for <= table.head, where, "`played_for` is not in the log")
    _require(0 <= seat.moves < 10**8, where, "`moves` is out of range")
    is_dated = all(0 <= moment < _LATEST_TIME for moment in seat.holiday or ())
    is_allowed = -1 < seat.holiday_left < HOLIDAY_ALLOWANCE + 1
    _require(is_dated and is_allowed, where, "the holiday is out of range")


def _check_options(table: Table) -> None:
    try:
        table.preset.resolve(options.engine_options(table.options))
        for name in options.TABLE_OPTIONS:
            _require(name in table.options, "table.options", f"`{name}` is missing")
        clock = table.options["clock"]
        _require(
            options.CLOCK.read(clock) == clock,
            "table.options",
            "`clock` is not as riskbot writes it",
        )
        options.end_date_of(table.options)
        for option in (options.players_option(table.preset.players), *options.SWITCHES):
            table.options[option.name] = option.read(table.options[option.name])
    except (Refusal, ValueError, OverflowError) as error:
        raise ExportError(f"`table.options`: {error}") from error


def check_past(table: Table, past: Past, checkpoints: Mapping[str, int]) -> None:
    started = False
    for index, (entry, position) in enumerate(past):
        where = f"log[{index}].entry"
        started = started or entry.kind == "start"
        _require(bool(position) == started, f"log[{index}]", "only a started game has a position")
        _require(
            entry.follows == index or (entry.kind == "rewind" and 0 < entry.follows < index),
            where,
            "`follows` has to name the entry that it carries on from",
        )
        _require(_are_ids(entry.by, entry.about), where, "`by` and `about` hold Discord ids")
        _require(
            len(entry.by_name + entry.about_name) <= 2 * _LONGEST_NAME, where, "a name is too long"
        )
        _require(0 <= entry.at < _LATEST_TIME, where, "`at` is not a time")
        _require(entry.seat in (None, *COLOURS), where, "there is no such seat")
        stray = isinstance(entry.note, str) and re.search(r"\{(?!by\}|about\})", entry.note)
        _require(not stray, where, "a stray { in `note`")
        _check_counts((entry.round, entry.events), where)
    last = past[-1][1] if past else None
    for field in Game.__struct_fields__:
        _require(
            getattr(table.game, field, None) == getattr(last, field, None),
            f"table.game.{field}",
            "not as in the last position of `log`. Only `players` and `territories` can be edited",
        )
    playable = {entry.number for entry, position in past if position}
    _require(playable.issuperset(checkpoints.values()), "checkpoints", "no such position in `log`")
    _require(
        all(re.fullmatch(r"[^\W_][\w ]{0,29}", n) and n == n.casefold() for n in checkpoints),
        "checkpoints",
        "a name is 1 to 30 small letters and digits",
    )


def check_position(game: Game, table: Table, where: str) -> None:
    is_on_board = game.owners.keys() == game.armies.keys() == game.board.numbers.keys()
    _require(is_on_board, where, "the territories are not those of the game's map")
    named = {*game.out, *game.beaten, *game.lapsed, *game.missed, *game.orders}
    are_known = named <= set(game.players) == game.hands.keys()
    are_same = game.players == table.started().players
    _require(are_known and are_same, where, "the players are not those of the game")
    cards = Counter((*game.deck, *game.discards, *(c for h in game.hands.values() for c in h)))
    are_real = all(card == WILD or (card in game.owners and cards[card] == 1) for card in cards)
    _require(are_real, where, "there is a card that this game does not have")
    sides = {None, NEUTRAL, *game.living, *unit_of(game).sides}
    just_fallen = {step.target for step in game.agenda if isinstance(step, Occupying)}
    for name, owner in game.owners.items():
        _require(owner in sides, where, f"the owner of {name} is not in this game")
        # A side that is no player may hold a territory with a marker alone.
        least = 1 if owner in game.players and name not in just_fallen and not game.outcome else 0
        most = _LARGEST_COUNT if owner else 0
        _require(least <= game.armies[name] <= most, where, f"{name} cannot hold that many armies")
    due = {s.player for s in game.agenda if isinstance(s, PlayerStep | PlayerDecision)}
    _require(due <= set(game.players), where, "the agenda names somebody who is not in this game")
    _require(game.outcome or StartRound() in game.agenda, where, "the agenda has no next round")
    _check_counts(replace(game, ruleset=None, owners={}, armies={}, deck=()), where)


def _check_counts(value: object, where: str) -> None:
    """An absurd number would have the rules loop for hours."""
    for number in _numbers_in(msgspec.to_builtins(value)):
        _require(abs(number) <= _LARGEST_COUNT, where, "a number in it is out of range")


def _numbers_in(value: object) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(part)


@contextmanager
def _trying(where: str, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The rules trust their own data, so what is wrong with it can surface as any error.
        cause = error if isinstance(error, Refusal) else repr(error)
        raise ExportError(f"`{where}`: it cannot be {what} ({cause}).") from error


def try_entry(table: Table, entry: Entry, where: str) -> None:
    with _trying(where, "shown"):
        public = replace(entry, events=tuple(replace(e, audience=None) for e in entry.events))
        with_names(table, "\n".join(narrate(table, [public], None)))
        luck_by_side(entry.events)


def try_position(game: Game, where: str) -> None:
    """Any position can become the present one, by a rollback."""
    with _trying(where, "played on"):
        if game.outcome:
            format_outcome(game.outcome)
        else:
            _time_out(game, 0)


def try_game(table: Table, game_map: GameMap, where: str) -> None:
    game = table.started()
    try_position(game, where)
    with _trying(where, "played on"):
        for viewer in (None, *game.players):
            scene_of(table, game_map, viewer, threats=True)
        for go in range(_GOES_PER_PLAYER * len(game.players)):
            if not game.outcome:
                game = _time_out(game, go)


def _time_out(game: Game, go: int) -> Game:
    player = game.waiting_for[0]
    pending(view(game, player), player)
    return apply(game, TimeOut(player, counts=False), SeededDice("trial", go))[0]
