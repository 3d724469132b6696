"""/evacuate and /strike."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import Action, Game, Refusal
from bot.engine.variants.zombies.evacuation import Evacuate, Retreat
from bot.engine.variants.zombies.hordes import Strike, check_for_hordes
from bot.orders.parsing.phrases import Part
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import chosen_among
from bot.orders.verb import Namer, Verb, names_in, path_in
from bot.orders.verbs import verb_for
from languages import lazy, tr


def _build_evacuation(game: Game, player: str, parts: Sequence[Part]) -> Action:
    groups: list[list[Part]] = [[]]
    for part in parts:
        if len(names_in(groups[-1])) == 2 and (part.name or part.word in ("from", "to")):
            groups.append([])
        groups[-1].append(part)
    retreats = []
    for group in groups:
        path, numbers = path_in(group), [part.number for part in group if part.number is not None]
        if len(path) != 2 or len(numbers) > 1:
            raise Refusal(tr("Name each territory to empty, then where its armies go."))
        retreats.append(Retreat(path[0], path[1], numbers[0] if numbers else None))
    return Evacuate(player, tuple(retreats), more=any(part.word == "more" for part in parts))


def _likely_evacuations(game: Game, player: str) -> Iterator[Action]:
    for action in chosen_among(game, player, Evacuate):
        assert isinstance(action, Evacuate)
        yield replace(action, more=False)


def _write_evacuate(action: Evacuate, game: Game, name: Namer) -> str:
    each = (
        f"{name(f.origin)} {spelt('to')} {name(f.target)} {f.armies or ''}".strip()
        for f in action.flights
    )
    return ", ".join(each) + (f" {spelt('and')} {spelt('more')}" if action.more else "")


EVACUATE = Verb(
    "evacuate",
    lazy("Zombie Hordes: instead of attacking, empty territories beside zombies. Ends your turn"),
    lazy("Peru Brazil, Egypt East Africa. This ends your turn"),
    Evacuate,
    _build_evacuation,
    _write_evacuate,
    _likely_evacuations,
    keywords={"more": "more"},
    synonyms=("evac", "flee", "abandon", "empty", "run away", "run from", "escape"),
    remark=lazy("ends your turn"),
)
STRIKE = replace(
    verb_for(
        Strike,
        "strike",
        lazy("Zombie Hordes: give up your whole turn to roll against a Horde. Ends your turn"),
        lazy("the Horde's territory. This ends your turn"),
    ),
    check_moment=lambda game, player: check_for_hordes(game),
    synonyms=("shoot", "snipe", "take a shot", "roll against", "give up my turn", "spend my turn"),
    replaces_attack=True,
    remark=lazy("ends your turn"),
)
