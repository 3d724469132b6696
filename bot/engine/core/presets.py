"""A game is a preset: a map, options, and an ordered list of rule modules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from bot.engine.core.base import Event, Refusal, Stored
from bot.engine.core.options import Option
from bot.engine.core.rules import RuleModule
from bot.engine.core.tags import ENGINE, check_tags, kinds_in
from bot.engine.core.words import Words
from languages import Wording, joined, listed, tr


class Preset(Struct, frozen=True):
    name: str
    title: Wording
    summary: Wording
    map: str
    players: range
    options: tuple[Option, ...]
    # The modules for these options, from the most general to the one with the last word.
    # Raises a Refusal if the options do not go together.
    modules: Callable[[Mapping[str, str]], Sequence[type[RuleModule]]]
    # The Python package that defines its own steps, actions, events and ledgers: `__name__`.
    package: str
    words: Words = Words()
    # Whether it can be played on other maps than its own.
    any_map: bool = False
    # Why it is not played with an option that other games have, by the option's name.
    lacks: Mapping[str, Wording] = {}

    @property
    def defaults(self) -> dict[str, str]:
        return {option.name: option.default for option in self.options}

    def completed(self, saved: Mapping[str, str]) -> dict[str, str]:
        """A saved game's options, with those that did not exist when it was saved."""
        return {o.name: o.in_older_games or o.default for o in self.options} | dict(saved)

    def resolve(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """Every option's value: the chosen ones tidied, and the rest at their defaults."""
        known = {option.name: option for option in self.options}
        resolved = self.defaults
        for name, typed in chosen.items():
            if name in known:
                resolved[name] = known[name].read(typed)
            else:
                self._refuse_foreign(name, typed)
        self.modules(resolved)
        return resolved

    def check_players(self, count: int) -> None:
        if count not in self.players:
            fewest, most = self.players[0], self.players[-1]
            raise Refusal(
                tr(
                    "{title} is for {fewest} to {most} players, not {number}.",
                    title=self.title,
                    fewest=fewest,
                    most=most,
                    number=count,
                )
            )

    def rules_for(self, options: Mapping[str, str]) -> RuleModule:
        return _stacked(tuple(self.modules(options)))  # type: ignore[arg-type]  # Classes do hash.

    def _refuse_foreign(self, name: str, typed: str) -> None:
        homes = [(p, o) for p in PRESETS.values() for o in p.options if o.name == name]
        if not homes:
            names = listed(f"`{option.name}`" for option in self.options)
            raise Refusal(
                tr("There is no such option. {title} has {names}.", title=self.title, names=names)
            )
        # Switching off what a game does not have asks for nothing.
        if homes[0][1].read(typed) != homes[0][1].off:
            games = listed(preset.title for preset, _ in homes)
            refusal = tr(
                "{title} is not played with `{name}`: that is for {games}.",
                title=self.title,
                name=name,
                games=games,
            )
            raise Refusal(joined([refusal, self.lacks.get(name, "")]))


PRESETS: dict[str, Preset] = {}


_OWN_KINDS: dict[str, list[type[Stored]]] = {}


def register(preset: Preset) -> None:
    """Raises a ValueError if one of the game's stored tags is taken."""
    own = kinds_in(preset.package)
    others = [kind for name in PRESETS if name != preset.name for kind in _OWN_KINDS[name]]
    check_tags([*kinds_in(ENGINE), *others, *own])
    PRESETS[preset.name], _OWN_KINDS[preset.name] = preset, own


def stored_kinds() -> list[type[Stored]]:
    """All that a saved game can hold. A class that no registered game owns is not among them."""
    own = [kind for name in PRESETS for kind in _OWN_KINDS[name]]
    return list(dict.fromkeys([*kinds_in(ENGINE), *own]))


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise Refusal(tr("There is no such game. Choose {presets}.", presets=listed(PRESETS, "or")))
    return PRESETS[name]


@cache
def _stacked(modules: tuple[type[RuleModule], ...]) -> RuleModule:
    rules: RuleModule = type("Rules", tuple(reversed(modules)), {})()
    return rules


@cache
def is_heeded(rules: RuleModule, kind: type[Event]) -> bool:
    """Whether any of the stacked modules reacts to such an event."""
    modules = [vars(module) for module in type(rules).mro() if module is not RuleModule]
    return any(issubclass(kind, m.get("reacts_to") or Event) for m in modules if "react" in m)


@cache
def provided_by(rules: RuleModule) -> frozenset[str | None]:
    return frozenset(getattr(module, "provides", None) for module in type(rules).mro())
