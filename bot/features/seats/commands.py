"""Taking up a seat. `/risk join` and `/risk computer` do that too, once a game has started."""

from bot.chat.interactions import Reply, handles
from bot.features.seats.hooks import TakeSeat
from bot.features.seats.seating import Seating
from bot.features.turn.posts import announce_or_answer
from languages import tr


@handles(TakeSeat)
async def take_seat(reply: Reply) -> None:
    report = await reply.part(Seating).take_up(reply.caller)
    await announce_or_answer(
        reply, report, tr("The seat is yours, in {link}.", link=report.table.link)
    )
