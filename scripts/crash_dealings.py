"""The crash test's truces: one is offered and accepted just as the bot is killed."""

import asyncio
from itertools import count, permutations

from bot.engine.modes.truces.truce import TruceMade, truce_between
from bot.features.offers.notices import Asked
from bot.features.offers.standing import open_offers
from bot.tables.outbox import decode_delivery
from stand_in.players import rows, table_in

# Each player can offer each other one three truces in a round, and these games stay in their first.
DEALS_A_GAME = 18


class Dealings:
    def __init__(self, discord, database, places):
        self.discord, self.database, self.places = discord, database, places
        self._numbers = count()
        # The latest deal: its place, two seats, last round, and the commands that were sent.
        self._deal = None

    async def deal(self, after):
        await asyncio.sleep(after)
        game, number = divmod(next(self._numbers), DEALS_A_GAME)
        place, table = self.places[game], table_in(self.database, self.places[game])
        maker, partner = list(permutations(table.seats[:3], 2))[number % 6]
        # Never that of the truce which these two may have already.
        last_round, sent = 2 + number // 6 * 2 + (maker.colour < partner.colour), []
        self._deal = place, maker, partner, last_round, sent
        for seat, other in (maker, partner), (partner, maker):
            order = f"{other.colour} until round {last_round}"
            sent.append(await self.discord.send(seat.user, place, "truce", order=order))
            await sent[-1].answered()

    async def faults(self, tables, copy, tally):
        """What is wrong with the latest deal, in that copy of the files as the kill left them."""
        if not self._deal:
            return
        (place, maker, partner, last_round, sent), self._deal = self._deal, None
        table = await tables.at(place.channel)
        truce = truce_between(table.game, maker.colour, partner.colour)
        is_made = bool(truce and truce.last_round == last_round)
        offers = [
            o for o in open_offers(table) if (o.maker, o.last_round) == (maker.colour, last_round)
        ]
        offers = [offer for offer in offers if offer.partner == partner.colour]
        events = [e for entry in await tables.history(table).standing() for e in entry.events]
        answered = sum(bool(exchange.answered_at) for exchange in sent)
        tally[f"truces cut off after {answered} of their 2 answers"] += 1
        if is_made and (offers or TruceMade(truce) not in events):
            yield "a truce is half made"
        if (answered == 2 and not is_made) or (answered == 1 and not (is_made or offers)):
            yield "an offer or a truce was answered, and is gone"
        for offer in offers:
            letters = rows(copy, "SELECT letter FROM outbox WHERE game_id = ?", table.id)
            waits = Asked(number=offer.number, user=partner.user) in [
                decode_delivery(*x) for x in letters
            ]
            dms = [dm["content"] for _, dm in self.discord.api.posts[partner.user]]
            if not waits and not any(f"through round {last_round}" in dm for dm in dms):
                yield "an offer would never reach the player whom it asks"
