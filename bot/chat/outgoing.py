"""A message on its way to Discord, cut to Discord's limits."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from io import BytesIO
from typing import Any, TypeVar

import discord
from msgspec import Struct

from bot.chat.discord_errors import cause_of, may_be_the_picture
from bot.tables.preferences import Preferences
from bot.ui.controls import ID_LIMIT, Button, Link, Menu, Row
from bot.ui.formatting import MESSAGE_LIMIT, length, without_emoji
from bot.ui.images import Picture
from bot.ui.routes import MenuRow
from languages import Wording, lazy

log = logging.getLogger(__name__)
T = TypeVar("T")

_PICTURE_REFUSED = lazy("-# Discord refused the picture. `/board` has the position in words.")
_PICTURE_NOT_DRAWN = lazy("-# I could not draw the picture. `/board` has the position in words.")

_LABEL_LIMIT = 80
_MENU_TEXT_LIMIT = 100


class Outgoing(Struct, frozen=True):
    text: str
    rows: Sequence[Row] = ()
    pictures: Sequence[Picture] = ()

    async def send(self, method: Callable[..., Awaitable[T]], **options: Any) -> T:
        """Send it by `method`, which is any of discord.py's ways of sending."""

        def attempt(content: Outgoing) -> Awaitable[T]:
            view = view_of(content.rows)
            controls = {"view": view} if view else {}
            return method(content=content.text, files=content._files(), **controls, **options)

        return await self._with_pictures_or_without(attempt)

    async def edit(self, method: Callable[..., Awaitable[T]], *, keep_picture: bool = False) -> T:
        def attempt(content: Outgoing) -> Awaitable[T]:
            pictures = {} if keep_picture else {"attachments": content._files()}
            return method(content=content.text, view=view_of(content.rows), **pictures)

        return await self._with_pictures_or_without(attempt)

    async def _with_pictures_or_without(self, attempt: Callable[["Outgoing"], Awaitable[T]]) -> T:
        drawn = [picture for picture in self.pictures if picture.data]
        if len(drawn) < len(self.pictures):
            rest = Outgoing(self.text, self.rows, drawn).with_remark(_PICTURE_NOT_DRAWN)
            return await rest._with_pictures_or_without(attempt)
        try:
            return await attempt(self)
        except discord.HTTPException as error:
            if not self.pictures or not may_be_the_picture(error):
                raise
            log.warning("A message goes without its picture: %s", cause_of(error))
        return await attempt(Outgoing(self.text, self.rows).with_remark(_PICTURE_REFUSED))

    def with_text(self, text: str) -> "Outgoing":
        """The message with that text instead, if it fits."""
        return Outgoing(text, self.rows, self.pictures) if length(text) <= MESSAGE_LIMIT else self

    def as_preferred(self, preferences: Preferences) -> "Outgoing":
        return self.with_text(without_emoji(self.text)) if preferences.plain else self

    def with_remark(self, line: Wording) -> "Outgoing":
        return self.with_text(f"{self.text}\n{line}")

    def _files(self) -> list[discord.File]:
        # A File can be read only once, so each attempt gets new ones.
        return [
            discord.File(BytesIO(p.data), p.filename, description=p.alt_text) for p in self.pictures
        ]


async def replace_picture(edit: Callable[..., Awaitable[T]], picture: Picture) -> T:
    """Change a message's picture. Its text and controls stay as they are."""
    return await edit(attachments=Outgoing("", pictures=[picture])._files())


async def resend_controls(edit: Callable[..., Awaitable[T]], message: discord.Message) -> T:
    view = discord.ui.View.from_message(message, timeout=None)
    view.stop()
    return await edit(view=view)


def view_of(rows: Sequence[Row]) -> discord.ui.View | None:
    view = discord.ui.View(timeout=None)
    for index, row in enumerate(filter(None, rows)):
        if isinstance(row, Menu):
            view.add_item(_select(row, index))
        else:
            for control in row:
                button = _button(control, index)
                if len(button.custom_id or "") <= ID_LIMIT:
                    view.add_item(button)
    # discord.py keeps no state for a stopped view. Every tap is routed by its id instead, which
    # works the same after a restart.
    view.stop()
    return view if view.children else None


def _button(control: Button | Link, row: int) -> discord.ui.Button[discord.ui.View]:
    label = _cut(control.label, _LABEL_LIMIT)
    if isinstance(control, Link):
        return discord.ui.Button(label=label, url=control.url, row=row)
    style = discord.ButtonStyle[control.style]
    return discord.ui.Button(
        label=label, custom_id=control.route.id, style=style, row=row, disabled=control.is_disabled
    )


def _select(menu: Menu, row: int) -> discord.ui.Item[discord.ui.View]:
    placeholder = _cut(menu.placeholder, _MENU_TEXT_LIMIT)
    if route := menu.for_members:
        return discord.ui.UserSelect(
            custom_id=route.id, placeholder=placeholder, max_values=menu.most, row=row
        )
    options = [
        discord.SelectOption(
            label=_cut(item.label, _MENU_TEXT_LIMIT),
            value=item.route.id,
            description=_cut(item.description, _MENU_TEXT_LIMIT) or None,
        )
        for item in menu.items
    ]
    return discord.ui.Select(
        custom_id=MenuRow(row).id, placeholder=placeholder, options=options, row=row
    )


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
