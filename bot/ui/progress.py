"""What has changed a game, how near it is to its end, and what is about to happen."""

from collections.abc import Iterator

from bot.engine import UNKNOWN, Game, Progress, mention, view
from bot.engine.core.words import address
from bot.games.digest import some_of
from bot.orders.drawing_attacks import what_it_draws
from bot.tables import Report
from languages import capitalised, listed, local_name, local_names, tr

_MOST_NAMED = 8


def _progress(seen: Game, viewer: str | None) -> tuple[Progress, ...]:
    return () if seen.outcome or not seen.round else seen.rules.progress(seen, viewer)


def _alarms(found: tuple[Progress, ...]) -> list[str]:
    return [f"⚠️ {each.text}" for each in found if each.is_alarm]


def new_alarms(then: Game, now: Game, viewer: str | None) -> list[str]:
    """The alarms that are new, for the channel, which hears of each once."""
    known = _alarms(_progress(then, viewer))
    return [line for line in _alarms(_progress(now, viewer)) if line not in known]


def progress_lines(seen: Game, viewer: str | None) -> list[str]:
    found = _progress(seen, viewer)
    phrases = " · ".join(each.text for each in found if not each.is_alarm)
    return ([f"🎯 {capitalised(phrases)}"] if phrases else []) + _alarms(found)


def alarm_lines(seen: Game, viewer: str | None) -> list[str]:
    return _alarms(_progress(seen, viewer))


def format_forecast(seen: Game) -> list[str]:
    marches, lines = () if seen.outcome else seen.rules.forecast(seen), []
    for march in marches:
        steps = [
            local_names(dict.fromkeys(move.target for move in step), "or") for step in march.steps
        ]
        lines.append(f"• {capitalised(march.name)} → {' → '.join(steps)}")
    lines += dict.fromkeys(f"-# {march.caveat}" for march in marches if march.caveat)
    return [tr("**If the round ended now, and they won each fight:**"), *lines] if lines else []


def in_the_path(seen: Game, player: str | None) -> list[str]:
    """The player's own territories among those that the forecast names."""
    moves = (move for march in seen.rules.forecast(seen) for move in march.moves)
    own = dict.fromkeys(move.target for move in moves if seen.owners[move.target] == player)
    names = some_of(own, _MOST_NAMED)
    return (
        [tr("⚠️ In the path when the round ends: your {names}. `/map` shows how.", names=names)]
        if own
        else []
    )


def stacks_drawn(report: Report, player: str) -> list[str]:
    """Warnings of what the order that the player has just given draws towards them."""
    actions = [action for entry in report.entries for action in entry.actions]
    before = report.before
    if not before or len(actions) != 1 or before.round != report.table.started().round:
        return []
    return [f"⚠️ {line}" for line in what_it_draws(view(before, player), actions[0])]


def milestones(then: Game, now: Game, reader: str | None) -> list[str]:
    if now.outcome or not now.round:
        return []
    return [*_regions(then, now, reader), *_prizes(then, now, reader)]


def _regions(then: Game, now: Game, reader: str | None) -> Iterator[str]:
    gained: dict[str, list[str]] = {}
    for name, region in now.board.regions.items():
        before, after = ({game.owners[t] for t in region.territories} for game in (then, now))
        if before == after:
            continue
        loser = next((p for p in now.living if before == {p} and after - {p, UNKNOWN}), None)
        holder = next((p for p in now.players if after == {p}), None)
        if holder and loser:
            yield tr(
                "🌍 {name} (+{bonus}) has passed from {loser} to {holder}.",
                name=local_name(name),
                bonus=region.bonus,
                loser=address(loser, reader),
                holder=address(holder, reader),
            )
        elif holder:
            gained.setdefault(holder, []).append(f"{local_name(name)} (+{region.bonus})")
        elif loser and loser == reader:
            yield tr(
                "💥 {name} is broken: you lost its +{bonus}.",
                name=local_name(name),
                bonus=region.bonus,
            )
        elif loser:
            yield tr(
                "💥 {name} is broken: {loser} lost its +{bonus}.",
                name=local_name(name),
                loser=mention(loser),
                bonus=region.bonus,
            )
    for holder, regions in gained.items():
        yield tr(
            "🌍 {regions} now belongs to {holder}.",
            "🌍 {regions} now belong to {holder}.",
            count=len(regions),
            regions=listed(regions),
            holder=address(holder, reader),
        )


def _prizes(then: Game, now: Game, reader: str | None) -> Iterator[str]:
    for marker in now.rules.markers(now) if then.round else ():
        was, owner = then.owners[marker.territory], now.owners[marker.territory]
        if marker.is_prize and was and owner and was != owner and UNKNOWN not in (was, owner):
            loser, holder, prize = address(was, reader), address(owner, reader), marker.name
            yield tr(
                "🏰 {territory}, {prize}, has passed from {loser} to {holder}.",
                territory=local_name(marker.territory),
                prize=prize,
                loser=loser,
                holder=holder,
            )
