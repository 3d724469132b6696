"""Odds, in words."""

from bot.engine import Odds, Words, blitz_odds
from bot.engine.combat.odds import ODDS_LIMIT, Spread
from bot.engine.combat.path_odds import along_path, chance_of, mean_of
from bot.engine.core.words import DIE
from bot.orders.odds_query import OddsQuery
from languages import COLON, joined, local_name, tr


def odds_of(query: OddsQuery) -> Odds:
    return blitz_odds(query.terms, query.attackers, query.defenders, query.dice, query.keep)


def odds_if_known(query: OddsQuery) -> Odds | None:
    return odds_of(query) if max(query.attackers, query.defenders) <= ODDS_LIMIT else None


def percent(chance: float) -> str:
    """A percentage, never rounded to a certainty that the dice cannot keep."""
    if 0.995 <= chance < 1:
        return _as_percentage(">99")
    return _as_percentage("<1" if 0 < chance < 0.005 else f"{chance:.0%}"[:-1])


def _as_percentage(number: str) -> str:
    return tr("{number}%", number=number)


def percent_to_win(chance: float) -> str:
    """A battle's chance. None is certain, even where it comes out as 1."""
    return percent(min(chance, 0.999))


def odds_in_brief(query: OddsQuery) -> str:
    if not query.defenders:
        return tr("empty: no dice")
    odds = odds_if_known(query)
    if odds is None:
        return tr("too big for odds")
    left = odds.attackers_if_won
    return joined(
        [
            tr(
                "{chance} to win, about {left:.0f} left", chance=percent_to_win(odds.win), left=left
            ),
            *_bonuses(query),
        ],
        ", ",
    )


def _bonuses(query: OddsQuery) -> list[str]:
    return [
        *(
            tr("+1 attack ({source})", source=local_name(source))
            for source in query.terms.attack_bonuses
        ),
        *(
            tr("+1 defence ({source})", source=local_name(source))
            for source in query.terms.defence_bonuses
        ),
    ]


def spreads_along(query: OddsQuery) -> list[Spread]:
    battles = [(query.terms, query.defenders), *query.onward]
    return list(along_path(query.attackers, battles, query.dice, query.keep))


def _precisely(chance: float) -> str:
    return (
        tr("{percent:.1f}%", percent=chance * 100)
        if 0.001 < chance < 0.999
        else percent_to_win(chance)
    )


def _path_lines(query: OddsQuery, words: Words) -> list[str]:
    spreads, defenders = spreads_along(query), [query.defenders, *(n for _, n in query.onward)]
    names = [
        f"{local_name(name)} ({count})"
        for name, count in zip(query.path[1:], defenders, strict=False)
    ]
    stages = list(zip(names or map(str, defenders), map(chance_of, spreads), strict=True))

    whole = _precisely(stages[-1][1])
    stack = words.army(query.attackers)
    lines = [
        tr(
            "A blitz with {stack}, down the whole path: **{whole}** to win.",
            stack=stack,
            whole=whole,
        )
    ]
    if query.path:
        origin = query.path[0]
        lines = [
            tr(
                "A blitz from {origin} with {stack}, down the whole path: **{whole}** to win.",
                origin=local_name(origin),
                stack=stack,
                whole=whole,
            )
        ]
    if spreads[-1]:
        lines.append(
            tr("If it wins, about {spreads:.1f} reach the end.", spreads=mean_of(spreads[-1]))
        )
    so_far = ", ".join(f"{name}{COLON} {percent_to_win(chance)}" for name, chance in stages[:15])
    return [*lines, tr("Getting past {so_far}.", so_far=so_far)]


def odds_lines(query: OddsQuery, words: Words) -> list[str]:
    if query.onward:
        return _path_lines(query, words)
    origin, target = query.path or ("", "")
    if not query.defenders:
        return [tr("{target} is empty, so it is taken without dice.", target=local_name(target))]
    odds, terms = odds_of(query), query.terms
    applying = {
        tr("at most {dice}", dice=DIE(query.dice or 0)): query.dice,
        tr("keeping {keep}", keep=query.keep): query.keep,
        tr("low luck"): terms.low_luck,
        tr("one die in attack"): terms.attack_dice == 1,
        tr("one die in defence"): terms.defence_dice == 1,
        tr("{relief} more join the defence", relief=terms.relief): terms.relief,
        tr("the slain rise against you"): terms.slain_join == "defender",
        tr("the parting roll included"): terms.parting_roll and query.keep,
    }
    conditions = _bonuses(query) + [condition for condition, applies in applying.items() if applies]
    armies, chance = words.army(query.attackers), _precisely(odds.win)
    lines = [
        tr(
            "A blitz from {origin} with {armies}, on {target} with {defenders}: **{chance}** to "
            "win.",
            origin=local_name(origin),
            armies=armies,
            target=local_name(target),
            defenders=query.defenders,
            chance=chance,
        )
        if query.path
        else tr(
            "A blitz from a territory with {armies}, on one with {defenders}: **{chance}** to win.",
            armies=armies,
            defenders=query.defenders,
            chance=chance,
        )
    ]
    if odds.win:
        lines.append(
            tr(
                "If it wins, about {attackers_if_won:.1f} attackers are left.",
                attackers_if_won=odds.attackers_if_won,
            )
        )
    if odds.defenders_if_not:
        attackers, defenders = odds.attackers_if_not, odds.defenders_if_not
        lines.append(
            tr(
                "If it does not, about {attackers:.1f} attackers and {defenders:.1f} defenders "
                "are left.",
                attackers=attackers,
                defenders=defenders,
            )
        )
    if conditions:
        lines.append(tr("Terms: {conditions}.", conditions=", ".join(conditions)))
    return lines
