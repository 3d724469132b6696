"""Taking up a seat. `/risk join` and `/risk computer` do that too, once a game has started."""

from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply
from bot.features.seats import routes
from bot.features.seats.seating import Seating
from bot.features.turn.posts import announce_or_answer


@handles(routes.TakeSeat)
async def take_seat(reply: Reply, route: routes.TakeSeat) -> None:
    report = await reply.part(Seating).take_up(reply.caller, route.game_id)
    await announce_or_answer(reply, report, "The seat is yours again.")
