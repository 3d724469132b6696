"""Games, actions and events to JSON and back."""

from functools import cache, lru_cache, reduce
from operator import or_
from typing import Any

import msgspec

from bot.engine.core.base import Action, Event, Ledger, Step
from bot.engine.core.presets import PRESETS, stored_kinds
from bot.engine.core.state import Game, Ruleset

# Worded text is of a subclass of `str`, which msgspec does not take by itself.
to_json = msgspec.json.Encoder(enc_hook=str.__str__).encode


def encode_game(game: Game) -> bytes:
    return to_json(game)


def decode_game(data: bytes | msgspec.Raw) -> Game:
    ruleset, *position = msgspec.structs.astuple(_decoder("game").decode(data))
    return Game(_ruleset(bytes(ruleset), tuple(PRESETS)), *position)


class _RulesetInPlace(msgspec.Struct):
    """So that an error says where in the game it is."""

    ruleset: Ruleset


@lru_cache(maxsize=16)
def _ruleset(data: bytes, presets: tuple[str, ...]) -> Ruleset:
    """Games that are played alike share one, for as long as the same `presets` are registered."""
    return msgspec.json.decode(b'{"ruleset":%b}' % data, type=_RulesetInPlace).ruleset


def encode_position(game: Game) -> bytes:
    """The game without its ruleset, which is the same for every position of one game."""
    return to_json(msgspec.structs.replace(game, ruleset=None))


def decode_position(data: bytes | msgspec.Raw, ruleset: Ruleset) -> Game:
    return Game(ruleset, *msgspec.structs.astuple(_decoder("position").decode(data))[1:])


def decode_events(data: bytes | msgspec.Raw) -> tuple[Event, ...]:
    events: tuple[Event, ...] = _decoder("events").decode(data)
    return events


def decode_actions(data: bytes | msgspec.Raw) -> tuple[Action, ...]:
    actions: tuple[Action, ...] = _decoder("actions").decode(data)
    return actions


def _decoder(name: str) -> "msgspec.json.Decoder[Any]":
    # A newly registered game brings new kinds of step and event with it.
    return _decoders(tuple(PRESETS))[name]


@cache
def _decoders(presets: tuple[str, ...]) -> "dict[str, msgspec.json.Decoder[Any]]":
    # msgspec decodes a union of tagged structs, but not "any subclass of Step".
    spelt_out = [("agenda", _tuple_of(Step), ()), ("ledgers", _tuple_of(Ledger), ())]
    game = msgspec.defstruct(
        "StoredGame", [("ruleset", msgspec.Raw), *spelt_out], bases=(Game,), frozen=True
    )
    position = msgspec.defstruct("StoredPosition", [("ruleset", None)], bases=(game,), frozen=True)
    return {
        "game": msgspec.json.Decoder(game),
        "position": msgspec.json.Decoder(position),
        "events": msgspec.json.Decoder(_tuple_of(Event)),
        "actions": msgspec.json.Decoder(_tuple_of(Action)),
    }


def _tuple_of(base: type) -> Any:
    kinds: list[Any] = [k for k in stored_kinds() if issubclass(k, base) and k is not base]
    return tuple.__class_getitem__((reduce(or_, kinds), ...))
