"""The three pictures of a position: the whole map, a close view, and the regions."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Words
from bot.engine.core.words import some_more
from bot.ui.scenes import ALT_TEXT_LIMIT, described
from languages import capitalised, listed, local_name, local_names, tr
from renderer import Arrow, Scene, draw_close_view, draw_map, draw_regions

PictureKind = Literal["whole", "close", "regions"]
# What a tap asks for. It is empty, unless it is only the picture that is to change.
Wanted = PictureKind | Literal[""]

# Of the territories round the subject of a close view, in its alt text.
_MOST_NEIGHBOURS = 8


class Framing(Struct, frozen=True):
    kind: PictureKind = "whole"
    # What is being decided about, and what the buttons name, the likeliest first.
    focus: tuple[str, ...] = ()
    offered: tuple[str, ...] = ()
    # The attack or move whose details are being chosen.
    proposed: Arrow | None = None

    def marked(self, scene: Scene) -> Scene:
        if not self.offered and not self.proposed:
            return scene
        arrows = (*scene.arrows, self.proposed) if self.proposed else scene.arrows
        return replace(scene, offered=self.offered, arrows=arrows)

    def drawer(self, words: Words) -> Callable[[Scene], bytes]:
        """What draws this kind of picture. It can be sent to another process."""
        if self.kind == "close":
            return partial(draw_close_view, focus=self.focus)
        if self.kind == "regions":
            return partial(draw_regions, title=capitalised(words.region.plural))
        return draw_map

    def alt_text(self, scene: Scene, words: Words) -> str:
        if self.kind == "whole":
            return described(scene)
        parts = _close(scene, self.focus) if self.kind == "close" else _regions(scene, words)
        ending = tr("/board gives the whole position in words.")
        while sum(len(part.encode("utf-16-le")) // 2 + 1 for part in parts) > (
            ALT_TEXT_LIMIT - len(ending)
        ):
            parts.pop()
        return " ".join([*parts, ending])


WHOLE_MAP = Framing()


def _held(scene: Scene, territory: str) -> str:
    holding = scene.holding(territory)
    if holding.hidden:
        return tr("{territory} (under fog)", territory=local_name(territory))
    if named := [mark.name for mark in holding.marks if scene.icon(mark.kind).replaces_badge]:
        return f"{local_name(territory)} ({listed(named)})"
    if holding.side is None:
        return tr("{territory} (empty)", territory=local_name(territory))
    owner = next((side.name for side in scene.sides if side.colour == holding.side), holding.side)
    return f"{local_name(territory)} ({owner}, {holding.armies})"


def _close(scene: Scene, focus: tuple[str, ...]) -> list[str]:
    subject, *others = dict.fromkeys([*focus, *scene.offered])
    beside = scene.map.board.neighbours[subject]
    named = [_held(scene, name) for name in beside[:_MOST_NEIGHBOURS]]
    named += [some_more(len(beside) - len(named))] if len(beside) > len(named) else []
    parts = [tr("Close view of {held}.", held=_held(scene, subject))]
    if named:
        parts.append(tr("It borders {named}.", named=listed(named)))
    if further := [name for name in others if name not in beside[:_MOST_NEIGHBOURS]]:
        parts.append(
            tr(
                "Also in question: {further}.",
                further=listed(_held(scene, name) for name in further),
            )
        )
    if taken := [name for name, holding in scene.holdings.items() if holding.changed_hands]:
        parts.append(tr("Changed hands: {taken}.", taken=local_names(taken)))
    return parts


def _regions(scene: Scene, words: Words) -> list[str]:
    board = scene.map.board
    parts = [
        tr("The {regions} of {title}.", regions=words.region.plural, title=local_name(board.title))
    ]
    for name, region in board.regions.items():
        entrances = len(board.entrances[name])
        facts = [
            f"{local_name(name)} {region.bonus:+}",
            tr("entrances {entrances}", entrances=entrances),
        ]
        for side, held in scene.shares_of(name)[:1]:
            total = len(region.territories)
            facts.append(
                tr("{name} holds all", name=side.name)
                if held == total
                else tr("{name} holds {held} of {total}", name=side.name, held=held, total=total)
            )
        if hidden := sum(scene.holding(territory).hidden for territory in region.territories):
            facts.append(tr("{hidden} under fog", hidden=hidden))
        parts.append(f"{', '.join(facts)}.")
    return parts
