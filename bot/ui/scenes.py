"""Turning a game into a Scene, for one viewer."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine import UNKNOWN, Event, Game, Income, Noun, Words, view
from bot.engine.cards.sets import WILD, sets_in_hand, symbol_of
from bot.games.marks import Marks, marks_from
from bot.games.registry import unit_named, unit_of
from bot.tables import Table
from bot.ui.formatting import colour_name, plain_name
from languages import COLON, lazy, listed, local_name, local_names, tr
from maps.board import Board
from maps.game_map import GameMap
from renderer import COLOURS, Arrow, CardFace, Holding, Mark, Scene, Side

ALT_TEXT_LIMIT = 1024
# More than this and they hide the map. The newest are kept.
_MOST_ARROWS = 42
# Translators: the names of those who are to move stand before these.
_DOING = {
    "claim": lazy("to choose"),
    "reinforce": lazy("to place"),
    "attack": lazy("to attack"),
    "occupy": lazy("to move in"),
    "fortify": lazy("to fortify"),
    "plan": lazy("to plan"),
    "play": lazy("to play"),
}


def next_income(seen: Game, player: str) -> tuple[Income, ...]:
    order, current = seen.players, seen.go.player
    has_played = not seen.round or (current and order.index(player) <= order.index(current))
    return seen.rules.income(replace(seen, round=seen.round + bool(has_played)), player)


# For the legend, which has no room for a long word.
_LAND = Noun("land", "lands")


def sides_of(table: Table, seen: Game, viewer: str | None) -> tuple[Side, ...]:
    owners = set(seen.owners.values())
    foggy = UNKNOWN in owners
    known = seen.rules.allies(seen, viewer) if viewer and not seen.has_left(viewer) else ()
    others = sorted(owner for owner in owners if owner and owner not in (UNKNOWN, *seen.players))
    sides = []
    for owner in (*seen.players, *others):
        side = Side(owner, plain_name(table, owner))
        if not foggy or owner in known:
            side = replace(
                side, territories=len(seen.territories_of(owner)), armies=seen.armies_of(owner)
            )
        sides.append(_as_player(table, seen, side) if owner in seen.players else _other(seen, side))
    return tuple(sides)


def _other(seen: Game, side: Side) -> Side:
    """A side that is no player. It may hold land without armies, where "0" would mislead."""
    things = seen.rules.extras(seen, side.colour).things
    return replace(side, armies=side.armies or None, note=" · ".join(things)) if things else side


def _as_player(table: Table, seen: Game, side: Side) -> Side:
    player, out = side.colour, side.colour in seen.out
    has_cards = bool(seen.deck or seen.discards or any(seen.hands.values()))
    earns = side.territories is not None and not out and not seen.outcome
    won = bool(seen.outcome and player in seen.outcome.winners and not seen.outcome.drawn)
    labels, extras = list(seen.rules.labels(seen, player)), seen.rules.extras(seen, player)
    income = sum(p.armies for p in next_income(seen, player)) + extras.income if earns else None
    if won or player in seen.lapsed:
        labels.append(tr("winner") if won else tr("lapsed"))
    return replace(
        side,
        username=table.seat(player).username,
        cards=len(seen.hands[player]) if has_cards else None,
        other_cards=extras.cards,
        income=income,
        to_move=player in seen.waiting_for and not table.closed,
        out=out,
        note=" · ".join(labels),
    )


def scene_of(
    table: Table,
    game_map: GameMap,
    viewer: str | None,
    before: Game | None = None,
    happened: Iterable[Event] = (),
    *,
    threats: bool = False,
) -> Scene:
    """The table's game, marked with what has happened since the position `before`."""
    seen = view(table.started(), viewer)
    unit = unit_of(seen)
    marks = marks_from((event for event in happened if event.is_seen_by(viewer)), unit.depictions)
    arrows = list(dict.fromkeys(marks.arrows))[-_MOST_ARROWS:]
    if threats and not seen.outcome:
        ahead = (move for march in seen.rules.forecast(seen) for move in march.moves)
        arrows += [Arrow(t.origin, t.target, t.side, "threat") for t in dict.fromkeys(ahead)]
    sides = sides_of(table, seen, viewer)
    lands = _LAND if len(seen.words.territory.many) > 6 else seen.words.territory
    holdings = _holdings(seen, view(before, viewer) if before else seen, marks)
    at_peace, spared = _peace(seen)
    holdings |= {name: replace(holdings[name], spared_by=by) for name, by in spared.items()}
    return Scene(
        game_map,
        tr("Round {round}", round=seen.round) if seen.round else tr("Set-up"),
        _doing(table, seen),
        sides,
        holdings,
        {region: side.colour for side in sides for region in seen.regions_of(side.colour)},
        tuple(arrows),
        marks.throws,
        (lands.plural, seen.words.army.plural),
        unit_of(seen).icons,
        {side: style for side, (_, style) in unit.sides.items()},
        layers=unit.art_layers,
        at_peace=at_peace,
        single_units=(lands.singular, seen.words.army.singular),
    )


def _peace(seen: Game) -> tuple[tuple[tuple[str, str], ...], dict[str, tuple[str, ...]]]:
    """The borders that are at peace both ways, and who spares each territory that is so alone."""
    pacts = {player: seen.rules.pacts(seen, player) for player in seen.living if not seen.outcome}
    board, owners = seen.board, seen.owners
    borders, spared = set[tuple[str, str]](), dict[str, tuple[str, ...]]()
    for player, promised in pacts.items():
        for target, pact in promised.items():
            fronts = [name for name in board.ways_in[target] if owners[name] == player]
            # Where everything borders everything, signs on the borders would hide the map.
            has_borders = len(board.ways_in[target]) < len(owners) - 1
            mutual = [name for name in fronts if has_borders and name in pacts[pact.partner]]
            borders |= {(min(name, target), max(name, target)) for name in mutual}
            if len(mutual) < len(fronts):
                spared[target] = (*spared.get(target, ()), player)
    return tuple(sorted(borders)), spared


def empty_board(game_map: GameMap, game_name: str) -> Scene:
    """The bare board, with the game's icons and styles, so that its first map is quick."""
    board, unit = game_map.board, unit_named(game_name)
    return Scene(
        game_map,
        Words().territory(len(board.names)),
        local_name(board.title),
        (),
        dict.fromkeys(board.names, Holding(None)),
        icons=unit.icons,
        styles={side: style for side, (_, style) in unit.sides.items()},
        layers=unit.art_layers,
    )


def sample_deal(game_map: GameMap) -> Scene:
    """Dealt round four colours, to show how a map's badges and names will stand."""
    board, colours = game_map.board, COLOURS[:4]
    holdings = {
        name: Holding(colours[number % len(colours)], 1 + number * 7 % 12)
        for name, number in board.numbers.items()
    }
    sides = []
    for colour in colours:
        held = [holding.armies for holding in holdings.values() if holding.side == colour]
        sides.append(Side(colour, colour_name(colour), territories=len(held), armies=sum(held)))
    units = _LAND.plural, Words().army.plural
    return Scene(
        game_map, tr("Sample"), local_name(board.title), tuple(sides), holdings, units=units
    )


def described_empty(board: Board) -> str:
    bonuses = listed(
        f"{local_name(name)} +{region.bonus}" for name, region in board.regions.items()
    )
    text = tr(
        "Map of {title}, with {territories} territories.",
        title=local_name(board.title),
        territories=len(board.names),
    )
    return (tr("{text} Bonuses: {bonuses}.", text=text, bonuses=bonuses) if bonuses else text)[
        : ALT_TEXT_LIMIT // 2
    ]


def _doing(table: Table, seen: Game) -> str:
    if table.closed or not seen.decision:
        return tr("Game over")
    return tr("paused") if table.paused else str(_DOING.get(seen.decision.phase, _DOING["play"]))


def _holdings(seen: Game, earlier: Game, marks: Marks) -> dict[str, Holding]:
    marked = {territory: [Mark(kind)] for territory, kind in marks.markers.items()}
    for marker in seen.rules.markers(seen):
        marked.setdefault(marker.territory, []).append(Mark(marker.kind, marker.count, marker.name))
    holdings = {}
    for name, owner in seen.owners.items():
        hidden, was = owner == UNKNOWN, earlier.owners[name]
        holdings[name] = Holding(
            None if hidden else owner,
            seen.armies[name],
            hidden,
            tuple(marked.get(name, ())),
            change=seen.armies[name] - earlier.armies[name] if owner == was else 0,
            changed_hands=owner != was and UNKNOWN not in (owner, was),
        )
    return holdings


def described(scene: Scene) -> str:
    """The picture's alt text."""
    moving = listed(side.name for side in scene.sides if side.to_move)
    parts = [
        tr(
            "Map of {title}. {caption}: {moving} {doing}.",
            title=local_name(scene.map.board.title),
            caption=scene.caption,
            moving=moving,
            doing=scene.doing,
        )
    ]
    for side in scene.sides:
        if side.out:
            parts.append(tr("{name} is out.", name=side.name))
        elif side.territories is not None:
            force = side.note if side.armies is None else f"{scene.units[1]} {side.armies}"
            held = f"{scene.units[0]} {side.territories}, {force}"
            colour = (
                "" if side.name == colour_name(side.colour) else f" ({local_name(side.colour)})"
            )
            parts.append(f"{side.name}{colour}{COLON} {held}.")
    if taken := [name for name, holding in scene.holdings.items() if holding.changed_hands]:
        parts.append(tr("Changed hands: {taken}.", taken=local_names(taken)))
    if scene.at_peace or any(holding.spared_by for holding in scene.holdings.values()):
        parts.append(tr("Peace signs mark the truces, which /status lists."))
    ending = " " + tr("/board gives the whole position in words.")
    return " ".join(" ".join(parts).split())[: ALT_TEXT_LIMIT // 2 + 200] + ending


def hand_of(seen: Game, player: str) -> list[CardFace]:
    sets = sets_in_hand(seen, player)
    best = list(sets[0].cards) if sets else []
    faces = []
    for card in seen.hands[player]:
        in_set = card in best
        if in_set:
            best.remove(card)
        territory = None if card == WILD else card
        faces.append(
            CardFace(territory, symbol_of(seen, card), seen.owners.get(card) == player, in_set)
        )
    return faces
