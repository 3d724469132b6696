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
    listed,
    mention,
    view,
)
from bot.engine.cards.sets import owes_trade
from bot.engine.core.pacts import Hostile, open_targets
from bot.engine.core.words import CARD, DIE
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
from bot.features.turn.extensions import GoMode, mode_of
from bot.features.turn.prompts import gives_hints
from bot.games.registry import written
from bot.orders.drawing_attacks import what_it_draws
from bot.orders.ranking import borders_first, offered
from bot.tables import Table
from bot.ui.formatting import plain_name
from bot.ui.odds import percent_to_win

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
            return "Trade your best set"
        case Trade():
            return f"Trade {written(step, forecast.before).text}"
        case Place():
            return _format_placing(step, action)
        case PlaceSafely():
            return f"Spread the {words.army.many} that are left"
        case ClaimList():
            empty = [name for name in step.territories if forecast.before.owners[name] is None]
            if len(empty) > _MOST_NAMED:
                empty[_MOST_NAMED:] = [f"{len(empty) - _MOST_NAMED} more"]
            wanted = empty + (["anything"] if step.then_any else [])
            return f"Claim {listed(wanted, 'then') or 'nothing: your list has all been taken'}"
        case Transfer():
            amount = f"all but {step.leave}" if step.leave else step.amount
            if isinstance(action, Fortify) and action.armies != amount:
                amount = f"{amount} ({action.armies})"
            return f"Move {amount} from {step.origin} to {step.target}"
        case MoveIn():
            return f"Move in {step.amount}"
        case EndTurn():
            return "End the turn"
    labels = (c for c in offered(forecast.before, step.player, Choice) if c.action == step)
    order = written(step, forecast.before)
    return next(
        (f"{c.group}: {c.label}" for c in labels), f"{order.verb.capitalize()} {order.text}"
    )


def _format_placing(step: Place, bent: Action | None) -> str:
    now = {p.territory: p.armies for p in bent.placements} if isinstance(bent, Place) else {}
    shares = []
    for each in step.placements:
        rest = "the rest" if len(step.placements) > 1 or not bent else "all"
        rest += f" ({now[each.territory]})" if each.territory in now else ""
        amount = f"{each.armies or rest} neutral" if each.neutral else each.armies or rest
        shares.append(f"{amount} on {each.territory}")
    return f"Place {listed(shares)}"


def _format_path(step: Advance, game: Game) -> str:
    terms = {
        # Typed on turn, a number of dice would have meant a single roll.
        f"with {DIE(step.dice or 0)} in every roll": step.dice,
        f"keep {step.keep}": step.keep,
        f"with {game.words.piece(step.pieces or 0)}": step.pieces is not None,
        f"move in {step.move}": step.move != "all",
        f"if {step.threshold}%": step.threshold not in (0, None, USUAL_THRESHOLD),
        "or go on": step.go_on,
    }
    blitz = f"Blitz {' → '.join(step.path)}"
    return ", ".join([blitz, *(term for term, applies in terms.items() if applies)])


def _outlook(forecast: Forecast, at_a_fault: str) -> str:
    if forecast.fault and forecast.before.round:
        return f"\n-# ⚠️ As things stand, {at_a_fault}: {forecast.fault}"
    if forecast.called_off:
        return f"\n-# ⚠️ It would now be called off. {forecast.called_off}"
    if forecast.second_try:
        return ": a second try, if the first fails"
    if not isinstance(step := forecast.step, Advance):
        drawn = what_it_draws(forecast.before, forecast.action) if forecast.action else []
        return "".join(f"\n-# ⚠️ {line}" for line in drawn)
    if forecast.chance == 0 and step.threshold:
        return f"\n-# ⚠️ It would now be called off: a battle is under {step.threshold}%."
    odds = "odds not known" if forecast.chance is None else "no chance"
    if forecast.chance:
        odds = f"**{percent_to_win(forecast.chance)}**, about {forecast.armies_left:.0f} left"
    unguarded = "\n-# It has no threshold, so it is fought at any odds."
    return f": {odds}{'' if step.threshold else unguarded}"


def _breach(forecast: Forecast) -> str:
    step, game = forecast.step, forecast.before
    keys = step.breaking if isinstance(step, Hostile) and not forecast.fault else ()
    pacts = game.rules.pacts(game, step.player).values()
    partners = dict.fromkeys(mention(pact.partner) for pact in pacts if pact.key in keys)
    return f"\n-# 🗡️ This breaks your truce with {listed(partners)}." if partners else ""


def plan_lines(table: Table, player: str, foreseen: Preview) -> list[str]:
    draft, chance = table.seat(player).draft, foreseen.chance
    lines = [f"✋ Your plan has stopped. {draft.stopped}"] if draft and draft.stopped else []
    if chance and sum(isinstance(f.step, Advance) for f in foreseen.forecasts) > 1:
        lines.append(f"**Your plan**: {percent_to_win(chance)} that all of it works")
    elif foreseen.forecasts:
        lines.append("**Your plan**")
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
        who = "Only your team" if is_shared else "Nobody else"
        lines.append(f"**Your plan** is empty. {who} sees it, and it rolls nothing.")
    if not game.round:
        lines.append(
            "▶️ List what to claim, best first, and where the rest go. What is taken is skipped."
        )
    elif blocked:
        lines.append("▶️ **Mend** keeps the steps that can still work.")
    elif foreseen.ends_turn and not mode.is_live:
        lines.append("▶️ Nothing can follow that move.")
    elif game.decision and not foreseen.ends_turn:
        prompt = game.decision.prompt(game, player).replace(GoMode.ending, mode.ending)
        if not seat.plan or not offered(game, player, EndOffer):
            lines.append(f"▶️ Add a step. {'By then: ' if seat.plan else ''}{prompt}")
        lines += [f"⚠️ {warning}" for warning in game.rules.warnings(game, player)]
    if seat.plays_by_plan:
        then = "If it stops, you will be called."
        if game.round and not blocked and not foreseen.ends_turn:
            then = "It does not end the turn, so you will be called after it."
        lines.append(f"✅ It will be played as soon as your turn starts. {then}")
    thresholds = [step.threshold for step in seat.plan if isinstance(step, Advance)]
    if USUAL_THRESHOLD in thresholds and gives_hints(table):
        lines.append(
            f"-# A battle is called off if it falls under {USUAL_THRESHOLD}%. The odds count that."
        )
    if not seat.plan and gives_hints(table):
        lines.append(f"-# Or type it, like this: `/plan {example_plan(table, player)}`")
    return lines


def example_plan(table: Table, player: str) -> str:
    """A plan from the player's own best border, so that it can be typed as it stands."""
    game = start_of_turn(view(table.started(), player), player).game
    origin = next(iter(borders_first(game, player, game.territories_of(player))), None)
    if not game.round or not origin:
        return "claim any, then spread" if None in game.owners.values() else "spread"
    steps = ["trade my cards"] if owes_trade(game, player) else []
    if steps or offered(game, player, PlaceOffer):
        steps.append(f"all on {origin}")
    if offered(game, player, OccupyOffer):
        steps.append("move in all")
    can_attack = steps[-1:] == [f"all on {origin}"] or any(
        offer.origin == origin for offer in offered(game, player, AttackOffer)
    )
    foes = [n for n in open_targets(game, player, origin) if n in hostile_neighbours(game, origin)]
    if foes and can_attack:
        steps.append(f"take {min(foes, key=game.armies.__getitem__)} from {origin}")
    return ", ".join([*steps, "done"])


def advice_in_a_dm(table: Table, player: str, foreseen: Preview) -> list[str]:
    if not foreseen.sound or table.seat(player).plays_by_plan or player in handed_in(table.game):
        return []
    if not mode_of(table.game).is_live:
        return [
            "-# Reply `ready`, or `then…` to add steps. If time runs out, it is played as it is."
        ]
    when = "" if player in table.started().waiting_for else " as soon as your turn comes"
    ending = "" if foreseen.ends_turn or not foreseen.game.round else ", `done` to add the end"
    return [f"-# Reply `go` to play it{when}{ending}, or `then…` to add steps."]


def format_goal(goal: Goal, table: Table) -> str:
    chance = percent_to_win(goal.chance)
    if goal.rival is None:
        return f"Take {goal.region} {chance}"
    label = f"Finish off {plain_name(table, goal.rival)} {chance}"
    cards = len(table.started().hands[goal.rival])
    return f"{label} ({CARD(cards)})" if cards else label
