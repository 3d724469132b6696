"""A review, in words."""

from bot.engine import mention
from bot.features.history.buttons import ShowEnd
from bot.features.review.my_game import MyGame
from bot.features.review.story import Story
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.formatting import credited, holders_at
from bot.ui.odds import percent

AN_ESTIMATE = "-# These are the expert's estimates, from what you could see at the time."


def _points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


def story_lines(table: Table, story: Story) -> list[str]:
    game, lines = table.started(), []
    if turn := story.turning_point:
        whose = f"the turn of {mention(turn.player)}" if turn.player else "the plans"
        whose += ", with what followed it," if turn.has_aftermath else ""
        what = "chance" if story.chances else f"share of the {game.words.army.many}"
        swing = f"from {percent(turn.before)} to {percent(turn.after)}"
        gainer = "their" if turn.player == turn.winner else f"{mention(turn.winner)}'s"
        line = f"📈 **The turning point:** in round {turn.round}, "
        line += f"{whose} took {gainer} {what} {swing}."
        lines.append(credited(line, holders_at(table, turn.entry + 1)))
    for honour in story.honours:
        lines.append(credited(f"🏅 {honour.text(game)}", holders_at(table, honour.entry + 1)))
    return lines


def turning_point_buttons(table: Table, story: Story) -> list[Button]:
    turn = story.turning_point
    return [Button("Turning point", ShowEnd(table.id, turn.turn))] if turn else []


def my_game_lines(table: Table, mine: MyGame) -> list[str]:
    game = table.started()
    luck = f"🎲 Against the odds, the dice {'gave' if mine.luck >= 0 else 'cost'} you about "
    luck += f"{game.words.army(round(abs(mine.luck)))}."
    if not round(mine.luck):
        luck = "🎲 Your dice fell about as the odds had it."
    if not mine.turns:
        return ["You played no whole turn, so there is nothing to review."]
    if not mine.is_judged:
        return [luck, "I cannot vouch for chances in this kind of game, so I show none."]
    moved = f"the dice {_points(mine.dice)}, your choices {_points(mine.choices)}"
    moved += f", and everything else {_points(mine.others)}"
    if not mine.took_turns:
        moved = f"the dice {_points(mine.dice)}, and the rest {_points(mine.choices + mine.others)}"
    lines = [
        f"You began with a chance of {percent(mine.start)}. In points, it was moved by {moved}.",
        luck,
    ]
    if best := mine.best:
        gain = f"{_points(best.gain)} points, from {percent(best.before)}"
        lines.append(f"⭐ **Your best turn** was in round {best.round}: {gain}.")
    if advice := mine.advice:
        lines.append(
            f"💡 **The most to gain** was in round {advice.turn.round}. Your turn was worth "
            f"{_points(advice.turn.gain)} points, and the expert expects {_points(advice.gain)} "
            f"of its own. {advice.why}"
        )
    elif mine.took_turns:
        lines.append("💡 The expert found no turn in which it would have done clearly better.")
    return lines
