"""Odds, in words."""

from bot.engine import Odds, Words, blitz_odds
from bot.engine.combat.odds import ODDS_LIMIT
from bot.engine.core.words import DIE
from bot.orders.odds_query import OddsQuery


def odds_of(query: OddsQuery) -> Odds:
    return blitz_odds(query.terms, query.attackers, query.defenders, query.dice, query.keep)


def odds_if_known(query: OddsQuery) -> Odds | None:
    return odds_of(query) if max(query.attackers, query.defenders) <= ODDS_LIMIT else None


def percent(chance: float) -> str:
    """Never rounded to a certainty that the dice cannot keep."""
    if 0.995 <= chance < 1:
        return ">99%"
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def odds_in_brief(query: OddsQuery) -> str:
    if not query.defenders:
        return "empty: no dice"
    odds = odds_if_known(query)
    if odds is None:
        return "too big for odds"
    bonuses = "".join(f", {note}" for note in _bonuses(query))
    return (
        f"{percent(min(odds.win, 0.999))} to win, about {odds.attackers_if_won:.0f} left{bonuses}"
    )


def _bonuses(query: OddsQuery) -> list[str]:
    return [
        *(f"+1 attack ({source})" for source in query.terms.attack_bonuses),
        *(f"+1 defence ({source})" for source in query.terms.defence_bonuses),
    ]


def odds_lines(query: OddsQuery, words: Words) -> list[str]:
    origin, target = query.ends or ("a territory", "one")
    if not query.defenders:
        return [f"{target} is empty, so it is taken without dice."]
    odds, terms = odds_of(query), query.terms
    applying = {
        f"at most {DIE(query.dice or 0)}": query.dice,
        f"keeping {query.keep}": query.keep,
        "one die in attack": terms.attack_dice == 1,
        "one die in defence": terms.defence_dice == 1,
        f"{terms.relief} more join the defence": terms.relief,
        "the slain rise against you": terms.slain_join == "defender",
        "the parting roll included": terms.parting_roll and query.keep,
    }
    conditions = _bonuses(query) + [condition for condition, applies in applying.items() if applies]
    sides = f"from {origin} with {words.army(query.attackers)}, on {target} with {query.defenders}"
    chance = f"{odds.win:.1%}" if 0.001 < odds.win < 0.999 else percent(min(odds.win, 0.999))
    lines = [f"A blitz {sides}: **{chance}** to win."]
    if odds.win:
        lines.append(f"If it wins, about {odds.attackers_if_won:.1f} attackers are left.")
    if odds.defenders_if_not:
        left = f"{odds.attackers_if_not:.1f} attackers and {odds.defenders_if_not:.1f} defenders"
        lines.append(f"If it does not, about {left} are left.")
    if conditions:
        lines.append(f"Terms: {', '.join(conditions)}.")
    return lines
