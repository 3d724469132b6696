"""Starting the first game, with the commands that people would use."""

from simcord import InteractionResult, SetupError

from bot.playground.hints import orders_to_try, seed_next_game
from bot.playground.offline_server import OfflineServer
from bot.settings import SettingError

_SECONDS_FOR_COMPUTERS = 120
# With this deal and these dice, the README's first turn can be typed exactly as it stands.
_README_SEED = "playground-31080"


async def open_game(server: OfflineServer, game: str, rules: str, computers: int | None) -> None:
    """With no number of computers, one person gets two, and more join if the rules need them."""
    host, *guests = (chats["channel"] for chats in server.chats.values())
    try:
        _require(await host.slash("risk new", game=game, rules=rules))
    except SetupError as error:
        raise SettingError(str(error)) from error
    for guest in guests:
        _require(await guest.slash("risk join"))
    usual = 0 if guests else 2
    for _ in range(usual if computers is None else computers):
        _require(await host.slash("risk computer"))
    if (game, rules, computers, guests) == ("classic", "", None, []):
        seed_next_game(server, _README_SEED)
    while refusal := _refusal(await host.slash("risk start")):
        if computers is not None or _refusal(await host.slash("risk computer")):
            raise SettingError(refusal)
    for _ in range(_SECONDS_FOR_COMPUTERS):
        if await orders_to_try(server) != {}:
            break
        await server.pass_time(1)


def _refusal(result: InteractionResult) -> str | None:
    reply = result.response
    return reply.content if reply and reply.ephemeral else None


def _require(result: InteractionResult) -> None:
    if refusal := _refusal(result):
        raise SettingError(refusal)
