"""A review, in words."""

from bot.engine import mention
from bot.features.history.buttons import ShowEnd
from bot.features.review.my_game import MyGame
from bot.features.review.story import Story
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.formatting import credited, holders_at
from bot.ui.odds import percent
from languages import joined, lazy, tr

AN_ESTIMATE = lazy("-# These are the expert's estimates, from what you could see at the time.")


def _points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


def story_lines(table: Table, story: Story) -> list[str]:
    game, lines = table.started(), []
    if turn := story.turning_point:
        cause = (
            tr("the turn of {player}", player=mention(turn.player))
            if turn.player
            else tr("the plans")
        )
        cause = tr("{cause}, with what followed it,", cause=cause) if turn.has_aftermath else cause
        winner, armies = mention(turn.winner), game.words.army.plural
        if turn.player == turn.winner:
            measure = (
                tr("their chance")
                if story.chances
                else tr("their share of the {armies}", armies=armies)
            )
        else:
            measure = (
                tr("{winner}'s chance", winner=winner)
                if story.chances
                else tr("{winner}'s share of the {armies}", winner=winner, armies=armies)
            )
        before, after = percent(turn.before), percent(turn.after)
        line = tr(
            "📈 **The turning point:** in round {round}, {cause} took {measure} from {before} to "
            "{after}.",
            round=turn.round,
            cause=cause,
            measure=measure,
            before=before,
            after=after,
        )
        lines.append(credited(line, holders_at(table, turn.entry + 1)))
    for honour in story.honours:
        lines.append(credited(f"🏅 {honour.text(game)}", holders_at(table, honour.entry + 1)))
    return lines


def turning_point_buttons(table: Table, story: Story) -> list[Button]:
    turn = story.turning_point
    return [Button(tr("Turning point"), ShowEnd(table.id, turn.turn))] if turn else []


def my_game_lines(table: Table, mine: MyGame) -> list[str]:
    game = table.started()
    armies = game.words.army(round(abs(mine.luck)))
    luck = tr("🎲 Against the odds, the dice gave you about {armies}.", armies=armies)
    if mine.luck < 0:
        luck = tr("🎲 Against the odds, the dice cost you about {armies}.", armies=armies)
    if not round(mine.luck):
        luck = tr("🎲 Your dice fell about as the odds had it.")
    if not mine.turns:
        return [tr("You played no whole turn, so there is nothing to review.")]
    if not mine.is_judged:
        return [luck, tr("I cannot vouch for chances in this kind of game, so I show none.")]
    dice, choices, others = map(_points, (mine.dice, mine.choices, mine.others))
    moved = tr(
        "In points, it was moved by the dice {dice}, your choices {choices}, and everything else "
        "{others}.",
        dice=dice,
        choices=choices,
        others=others,
    )
    if not mine.took_turns:
        rest = _points(mine.choices + mine.others)
        moved = tr(
            "In points, it was moved by the dice {dice}, and the rest {rest}.", dice=dice, rest=rest
        )
    lines = [
        joined([tr("You began with a chance of {chance}.", chance=percent(mine.start)), moved]),
        luck,
    ]
    if best := mine.best:
        lines.append(
            tr(
                "⭐ **Your best turn** was in round {round}: {points} points, from {chance}.",
                round=best.round,
                points=_points(best.gain),
                chance=percent(best.before),
            )
        )
    if advice := mine.advice:
        own = _points(advice.turn.gain)
        lines.append(
            tr(
                "💡 **The most to gain** was in round {round}. Your turn was worth {own} points, "
                "and the expert expects {points} of its own. {why}",
                round=advice.turn.round,
                own=own,
                points=_points(advice.gain),
                why=advice.why,
            )
        )
    elif mine.took_turns:
        lines.append(tr("💡 The expert found no turn in which it would have done clearly better."))
    return lines
