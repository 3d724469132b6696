"""A plan in words, for its writer alone."""

from bot.engine import (
    Action,
    AttackOffer,
    Choice,
    EndOffer,
    EndTurn,
    Fortify,
    Game,
    OccupyOffer,
    Place,
    PlaceOffer,
    Trade,
    mention,
    view,
)
from bot.engine.cards.sets import owes_trade
from bot.engine.core.pacts import Hostile, open_targets
from bot.engine.core.words import CARD, DIE, some_more
from bot.engine.plans.handing_in import handed_in
from bot.engine.plans.preview import Forecast, Preview, preview, start_of_turn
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
from bot.engine.turn.placing import hostile_neighbours
from bot.features.plans.goals import Goal
from bot.features.turn.extensions import mode_of
from bot.features.turn.prompts import gives_hints
from bot.games.common_story import format_path, format_placement
from bot.games.registry import written
from bot.orders.drawing_attacks import what_it_draws
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import borders_first, offered
from bot.tables import Table
from bot.ui.formatting import plain_name
from bot.ui.odds import percent_to_win
from languages import COLON, Phrase, capitalised, joined, listed, local_name, tr

_MOST_NAMED = 12


def preview_of(table: Table, player: str) -> Preview:
    return preview(view(table.started(), player), player, table.plan_of(player))


def format_steps(seen: Game, player: str, steps: Steps) -> list[str]:
    return [format_step(forecast) for forecast in preview(seen, player, steps).forecasts]


def format_step(forecast: Forecast) -> str:
    step, action, words = forecast.step, forecast.action, forecast.before.words
    match step:
        case Advance():
            return _format_path(step, forecast.before)
        case TradeBest():
            return tr("Trade your best set")
        case Trade():
            return tr("Trade {cards}", cards=written(step, forecast.before).text)
        case Place():
            return _format_placing(step, action)
        case PlaceSafely():
            return tr("Spread the {armies} that are left", armies=words.army.plural)
        case ClaimList():
            empty = [
                local_name(name)
                for name in step.territories
                if forecast.before.owners[name] is None
            ]
            if len(empty) > _MOST_NAMED:
                empty[_MOST_NAMED:] = [some_more(len(empty) - _MOST_NAMED)]
            *first, last = empty + ([tr("anything")] if step.then_any else []) or [""]
            if first:
                return tr("Claim {places} then {last}", places=joined(first, ", "), last=last)
            return (
                tr("Claim {place}", place=last)
                if last
                else tr("Claim nothing: your list has all been taken")
            )
        case Transfer():
            amount = tr("all but {leave}", leave=step.leave) if step.leave else _amount(step.amount)
            if isinstance(action, Fortify) and (step.leave or action.armies != step.amount):
                amount = f"{amount} ({action.armies})"
            return tr(
                "Move {amount} from {origin} to {target}",
                amount=amount,
                origin=local_name(step.origin),
                target=local_name(step.target),
            )
        case MoveIn():
            return tr("Move in {amount}", amount=_amount(step.amount))
        case EndTurn():
            return tr("End the turn")
    labels = (c for c in offered(forecast.before, step.player, Choice) if c.action == step)
    order = written(step, forecast.before)
    return next(
        (f"{c.group}{COLON} {c.label}" for c in labels),
        f"{capitalised(spelt(order.verb))} {order.text}",
    )


def _amount(amount: int | str) -> str:
    names = {"all": tr("all"), "half": tr("half"), "min": tr("min")}
    return names.get(str(amount), str(amount))


def _format_placing(step: Place, bent: Action | None) -> str:
    now = {p.territory: p.armies for p in bent.placements} if isinstance(bent, Place) else {}
    shares = []
    for each in step.placements:
        rest = tr("the rest") if len(step.placements) > 1 or not bent else tr("all")
        rest += f" ({now[each.territory]})" if each.territory in now else ""
        armies = each.armies or rest
        amount = tr("{neutral} neutral", neutral=armies) if each.neutral else armies
        shares.append(format_placement(amount, local_name(each.territory)))
    return tr("Place {shares}", shares=listed(shares))


def _format_path(step: Advance, game: Game) -> str:
    terms = {
        # Typed on turn, a number of dice would have meant a single roll.
        tr("with {dice} in every roll", dice=DIE(step.dice or 0)): step.dice,
        tr("keep {keep}", keep=step.keep): step.keep,
        tr("with {pieces}", pieces=game.words.piece(step.pieces or 0)): step.pieces is not None,
        tr("move in {amount}", amount=_amount(step.move)): step.move != "all",
        tr("if {threshold}%", threshold=step.threshold): step.threshold
        not in (0, None, USUAL_THRESHOLD),
        tr("or go on"): step.go_on,
    }
    blitz = tr("Blitz {path}", path=format_path(step.path))
    return ", ".join([blitz, *(term for term, applies in terms.items() if applies)])


def _outlook(forecast: Forecast, at_a_fault: Phrase) -> str:
    if forecast.fault and forecast.before.round:
        return f"\n-# ⚠️ {at_a_fault(fault=forecast.fault)}"
    if forecast.called_off:
        return "\n" + tr(
            "-# ⚠️ It would now be called off. {called_off}", called_off=forecast.called_off
        )
    if forecast.second_try:
        return f"{COLON} " + tr("a second try, if the first fails")
    if not isinstance(step := forecast.step, Advance):
        drawn = what_it_draws(forecast.before, forecast.action) if forecast.action else []
        return "".join(f"\n-# ⚠️ {line}" for line in drawn)
    if forecast.chance == 0 and step.threshold:
        return "\n" + tr(
            "-# ⚠️ It would now be called off: a battle is under {threshold}%.",
            threshold=step.threshold,
        )
    odds = tr("odds not known") if forecast.chance is None else tr("no chance")
    if forecast.chance:
        odds = tr(
            "**{chance}**, about {armies_left:.0f} left",
            chance=percent_to_win(forecast.chance),
            armies_left=forecast.armies_left,
        )
    unguarded = "\n" + tr("-# It has no threshold, so it is fought at any odds.")
    return f"{COLON} {odds}{'' if step.threshold else unguarded}"


def _breach(forecast: Forecast) -> str:
    step, game = forecast.step, forecast.before
    keys = step.breaking if isinstance(step, Hostile) and not forecast.fault else ()
    pacts = game.rules.pacts(game, step.player).values()
    partners = dict.fromkeys(mention(pact.partner) for pact in pacts if pact.key in keys)
    return (
        "\n" + tr("-# 🗡️ This breaks your truce with {partners}.", partners=listed(partners))
        if partners
        else ""
    )


def plan_lines(table: Table, player: str, foreseen: Preview) -> list[str]:
    draft, chance = table.seat(player).draft, foreseen.chance
    lines = (
        [tr("✋ Your plan has stopped. {stopped}", stopped=draft.stopped)]
        if draft and draft.stopped
        else []
    )
    if chance and sum(isinstance(f.step, Advance) for f in foreseen.forecasts) > 1:
        lines.append(
            tr("**Your plan**: {chance} that all of it works", chance=percent_to_win(chance))
        )
    elif foreseen.forecasts:
        lines.append(tr("**Your plan**"))
    at_a_fault = mode_of(table.game).at_a_fault
    for index, forecast in enumerate(foreseen.forecasts):
        outlook = _outlook(forecast, at_a_fault) if index <= foreseen.sound else ""
        lines.append(f"`{index + 1}` {format_step(forecast)}{outlook}{_breach(forecast)}")
    return lines


def planner_advice(table: Table, player: str, foreseen: Preview) -> list[str]:
    """What can be added, and what will become of the plan."""
    game, seat, lines = foreseen.game, table.seat(player), []
    blocked, mode = foreseen.sound < len(foreseen.forecasts), mode_of(table.game)
    if not seat.plan:
        is_shared = not mode.is_live and len(game.rules.allies(game, player)) > 1
        lines.append(
            tr("**Your plan** is empty. Only your team sees it, and it rolls nothing.")
            if is_shared
            else tr("**Your plan** is empty. Nobody else sees it, and it rolls nothing.")
        )
    if not game.round:
        lines.append(
            tr("▶️ List what to claim, best first, and where the rest go. What is taken is skipped.")
        )
    elif blocked:
        lines.append(tr("▶️ **Mend** keeps the steps that can still work."))
    elif foreseen.ends_turn and not mode.is_live:
        lines.append(tr("▶️ Nothing can follow that move."))
    elif game.decision and not foreseen.ends_turn:
        prompt = mode.prompt(game, player)
        if not seat.plan or not offered(game, player, EndOffer):
            lines.append(
                tr("▶️ Add a step. By then: {prompt}", prompt=prompt)
                if seat.plan
                else tr("▶️ Add a step. {prompt}", prompt=prompt)
            )
        lines += [f"⚠️ {warning}" for warning in game.rules.warnings(game, player)]
    if seat.plays_by_plan:
        then = tr("If it stops, you will be called.")
        if game.round and not blocked and not foreseen.ends_turn:
            then = tr("It does not end the turn, so you will be called after it.")
        lines.append(tr("✅ It will be played as soon as your turn starts. {then}", then=then))
    thresholds = [step.threshold for step in seat.plan if isinstance(step, Advance)]
    if USUAL_THRESHOLD in thresholds and gives_hints(table):
        lines.append(
            tr(
                "-# A battle is called off if it falls under {usual_threshold}%. The odds count "
                "that.",
                usual_threshold=USUAL_THRESHOLD,
            )
        )
    if not seat.plan and gives_hints(table):
        lines.append(
            tr(
                "-# Or type it, like this: `/plan {example_plan}`",
                example_plan=example_plan(table, player),
            )
        )
    return lines


def example_plan(table: Table, player: str) -> str:
    """A plan from the player's own best border, so that it can be typed as it stands."""
    game = start_of_turn(view(table.started(), player), player).game
    origin = next(iter(borders_first(game, player, game.territories_of(player))), None)
    if not game.round or not origin:
        claims = tr("claim any, then spread", context="example")
        return claims if None in game.owners.values() else spelt("spread")
    steps = [tr("trade my cards", context="example")] if owes_trade(game, player) else []
    placing = tr("all on {origin}", context="example", origin=local_name(origin))
    if steps or offered(game, player, PlaceOffer):
        steps.append(placing)
    if offered(game, player, OccupyOffer):
        steps.append(tr("move in all", context="example"))
    can_attack = steps[-1:] == [placing] or any(
        offer.origin == origin for offer in offered(game, player, AttackOffer)
    )
    foes = [n for n in open_targets(game, player, origin) if n in hostile_neighbours(game, origin)]
    if foes and can_attack:
        target = local_name(min(foes, key=game.armies.__getitem__))
        steps.append(
            tr(
                "take {target} from {origin}",
                context="example",
                target=target,
                origin=local_name(origin),
            )
        )
    return ", ".join([*steps, spelt("done")])


def advice_in_a_dm(table: Table, player: str, foreseen: Preview) -> list[str]:
    if not foreseen.sound or table.seat(player).plays_by_plan or player in handed_in(table.game):
        return []
    if not mode_of(table.game).is_live:
        return [
            tr(
                "-# Reply `ready`, or `then…` to add steps. If time runs out, it is played as it "
                "is."
            )
        ]
    is_due, has_end = (
        player in table.started().waiting_for,
        foreseen.ends_turn or not foreseen.game.round,
    )
    if is_due and has_end:
        return [tr("-# Reply `go` to play it, or `then…` to add steps.")]
    if is_due:
        return [tr("-# Reply `go` to play it, `done` to add the end, or `then…` to add steps.")]
    if has_end:
        return [tr("-# Reply `go` to play it as soon as your turn comes, or `then…` to add steps.")]
    return [
        tr(
            "-# Reply `go` to play it as soon as your turn comes, `done` to add the end, or "
            "`then…` to add steps."
        )
    ]


def format_goal(goal: Goal, table: Table) -> str:
    chance = percent_to_win(goal.chance)
    if goal.rival is None:
        return tr("Take {region} {chance}", region=local_name(goal.region or ""), chance=chance)
    label = tr("Finish off {player} {chance}", player=plain_name(table, goal.rival), chance=chance)
    cards = len(table.started().hands[goal.rival])
    return f"{label} ({CARD(cards)})" if cards else label
