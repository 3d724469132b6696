"""**My game**: a player's own review, for their eyes alone."""

from msgspec.structs import replace

from bot.chat.interactions import Reply, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.engine.core.codec import decode_actions
from bot.engine.plans.preview import preview
from bot.features.history.buttons import ShowEnd, ShowTurn
from bot.features.history.commands import tapped_table
from bot.features.plans.picture import with_plan
from bot.features.plans.words import format_step
from bot.features.review.my_game import Advice
from bot.features.review.reviews import Reviews
from bot.features.review.routes import ShowMyGame
from bot.features.review.words import AN_ESTIMATE, my_game_lines
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.formatting import as_text, message
from bot.ui.images import Picture
from languages import tr
from renderer import Scene


@handles(ShowMyGame)
async def show_my_game(reply: Reply, route: ShowMyGame) -> None:
    table = await tapped_table(reply, route)
    if not (seat := table.seat_of(reply.user)):
        raise Refusal(tr("You have no seat in that game. **Turn by turn** shows it to anybody."))
    await reply.defer()
    mine = await reply.part(Reviews).my_game(table, seat)
    steps, pictures, buttons = list[str](), [], []
    if mine.best:
        buttons.append(Button(tr("My best turn"), ShowTurn(table.id, mine.best.turn)))
    if mine.advice:
        steps, picture = await _experts_plan(reply, table, seat.colour, mine.advice)
        pictures.append(picture)
        buttons.append(Button(tr("What I did instead"), ShowEnd(table.id, mine.advice.turn.turn)))
    above = [
        tr("**Your game of {title}**", title=as_text(table.title)),
        *my_game_lines(table, mine),
    ]
    text = message(table, steps, above, [str(AN_ESTIMATE)] if mine.is_judged else [])
    await reply.update(Outgoing(text, [buttons], pictures))


async def _experts_plan(
    reply: Reply, table: Table, player: str, advice: Advice
) -> tuple[list[str], Picture]:
    """Its steps, and the map as the player saw it then."""
    position = await reply.bot.tables.history(table).position(advice.entry)
    assert position
    foreseen = preview(view(position, player), player, decode_actions(advice.steps))

    def overlay(scene: Scene) -> Scene:
        return replace(with_plan(scene, player, foreseen), doing=tr("could have played"))

    then = replace(table.as_at(advice.entry, position), paused=None, closed=None)
    steps = [f"`{n}` {format_step(each)}" for n, each in enumerate(foreseen.forecasts, start=1)]
    return steps, await reply.bot.images.map(then, player, overlay=overlay)
