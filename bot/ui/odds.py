"""Odds, in words."""

from bot.engine import Odds, Words, blitz_odds
from bot.engine.combat.odds import ODDS_LIMIT, Spread
from bot.engine.combat.path_odds import along_path, chance_of, mean_of
from bot.engine.core.words import DIE
from bot.orders.odds_query import OddsQuery


def odds_of(query: OddsQuery) -> Odds:
    return blitz_odds(query.terms, query.attackers, query.defenders, query.dice, query.keep)


def odds_if_known(query: OddsQuery) -> Odds | None:
    return odds_of(query) if max(query.attackers, query.defenders) <= ODDS_LIMIT else None


def percent(chance: float) -> str:
    """A percentage, never rounded to a certainty that the dice cannot keep."""
    if 0.995 <= chance < 1:
        return ">99%"
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def percent_to_win(chance: float) -> str:
    """A battle's chance. None is certain, even where it comes out as 1."""
    return percent(min(chance, 0.999))


def odds_in_brief(query: OddsQuery) -> str:
    if not query.defenders:
        return "empty: no dice"
    odds = odds_if_known(query)
    if odds is None:
        return "too big for odds"
    bonuses = "".join(f", {note}" for note in _bonuses(query))
    return f"{percent_to_win(odds.win)} to win, about {odds.attackers_if_won:.0f} left{bonuses}"


def _bonuses(query: OddsQuery) -> list[str]:
    return [
        *(f"+1 attack ({source})" for source in query.terms.attack_bonuses),
        *(f"+1 defence ({source})" for source in query.terms.defence_bonuses),
    ]


def spreads_along(query: OddsQuery) -> list[Spread]:
    battles = [(query.terms, query.defenders), *query.onward]
    return list(along_path(query.attackers, battles, query.dice, query.keep))


def _precisely(chance: float) -> str:
    return f"{chance:.1%}" if 0.001 < chance < 0.999 else percent_to_win(chance)


def _path_lines(query: OddsQuery, words: Words) -> list[str]:
    spreads, defenders = spreads_along(query), [query.defenders, *(n for _, n in query.onward)]
    names = [f"{name} ({count})" for name, count in zip(query.path[1:], defenders, strict=False)]
    stages = list(zip(names or map(str, defenders), map(chance_of, spreads), strict=True))
    origin = f"from {query.path[0]} " if query.path else ""
    whole = _precisely(stages[-1][1])
    stack = words.army(query.attackers)
    lines = [f"A blitz {origin}with {stack}, down the whole path: **{whole}** to win."]
    if spreads[-1]:
        lines.append(f"If it wins, about {mean_of(spreads[-1]):.1f} reach the end.")
    so_far = ", ".join(f"{name}: {percent_to_win(chance)}" for name, chance in stages[:15])
    return [*lines, f"Getting past {so_far}."]


def odds_lines(query: OddsQuery, words: Words) -> list[str]:
    if query.onward:
        return _path_lines(query, words)
    origin, target = query.path or ("a territory", "one")
    if not query.defenders:
        return [f"{target} is empty, so it is taken without dice."]
    odds, terms = odds_of(query), query.terms
    applying = {
        f"at most {DIE(query.dice or 0)}": query.dice,
        f"keeping {query.keep}": query.keep,
        "low luck": terms.low_luck,
        "one die in attack": terms.attack_dice == 1,
        "one die in defence": terms.defence_dice == 1,
        f"{terms.relief} more join the defence": terms.relief,
        "the slain rise against you": terms.slain_join == "defender",
        "the parting roll included": terms.parting_roll and query.keep,
    }
    conditions = _bonuses(query) + [condition for condition, applies in applying.items() if applies]
    sides = f"from {origin} with {words.army(query.attackers)}, on {target} with {query.defenders}"
    lines = [f"A blitz {sides}: **{_precisely(odds.win)}** to win."]
    if odds.win:
        lines.append(f"If it wins, about {odds.attackers_if_won:.1f} attackers are left.")
    if odds.defenders_if_not:
        left = f"{odds.attackers_if_not:.1f} attackers and {odds.defenders_if_not:.1f} defenders"
        lines.append(f"If it does not, about {left} are left.")
    if conditions:
        lines.append(f"Terms: {', '.join(conditions)}.")
    return lines
