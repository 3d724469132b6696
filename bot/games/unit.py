"""Everything that one game is, in one object."""

from collections.abc import Mapping
from importlib.resources.abc import Traversable

from msgspec import Struct

from bot.engine import Action, Event, Preset
from bot.games.losses import Losses
from bot.games.marks import Marks
from bot.games.story import Handlers, Story
from bot.orders.verb import Verb
from renderer import Icon, SideStyle


class GameUnit(Struct, frozen=True, kw_only=True):
    # Its rules, for the engine.
    preset: Preset
    # One screen of Discord's markdown, for `/risk rules`.
    rules_page: str
    # Slash commands. An action without one is played by its `Choice`'s button.
    verbs: tuple[Verb, ...] = ()
    # Such actions that come up too seldom for the trial game at registration to meet them.
    rare_choices: tuple[type[Action], ...] = ()
    # Each of its own events is told in words, or else is declared silent.
    tellers: Handlers[Story] = {}
    silent: tuple[type[Event], ...] = ()
    # Those that a briefing repeats to a player who was away.
    headlines: tuple[type[Event], ...] = ()
    # What its events add to the map, beyond the numbers that they change.
    depictions: Handlers[Marks] = {}
    # What its events cost a player. Without these, a briefing has the loss but not its cause.
    losses: Handlers[Losses] = {}
    # By the `kind` of its markers.
    icons: Mapping[str, Icon] = {}
    # The layers of a map's art that show its own things, by name.
    art_layers: tuple[str, ...] = ()
    # Its owners that are not players, each with the emoji for messages and the look on the map.
    sides: Mapping[str, tuple[str, SideStyle]] = {}
    # The folder of its translations, with a file such as `de.po` for each language.
    catalogues: Traversable | None = None
