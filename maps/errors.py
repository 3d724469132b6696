"""How a map is refused."""

_QUOTED_LENGTH = 60
_MESSAGE_LENGTH = 400


class MapError(Exception):
    """A map that cannot be played. Its text is one line that says what is wrong, and where."""

    def __init__(self, problem: str, where: str = "") -> None:
        text = f"{where}: {problem}" if where else problem
        # Both parts repeat what strangers wrote, and end up on a terminal or in a message.
        line = shorten(text, _MESSAGE_LENGTH)
        super().__init__("".join(char if char.isprintable() else " " for char in line))


def shorten(text: str, length: int = _QUOTED_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quote(text: str) -> str:
    return f'"{shorten(text)}"'
