"""Telling a bot's token from the other things that Discord's developer portal lets one copy."""

import base64
import re

# The bot's id in base64, a time and a signature. Whoever sees nothing appear often pastes again.
_TOKEN = re.compile(r"(?P<token>(?P<id>[\w-]+)\.[\w-]+\.[\w-]{20,}?)(?P=token)*", re.ASCII)
_LOOKALIKES = {
    r"\d+": "the Application ID",
    r"[0-9a-fA-F]{64}": "the application's Public Key",
    r"[\w-]{32}": "the application's Client Secret",
    r"https?://.*": "a link",
}


def mistaken_for_a_token(text: str) -> str | None:
    """What the text looks like, if that is one of the usual mistakes."""
    return next((what for shape, what in _LOOKALIKES.items() if re.fullmatch(shape, text)), None)


def read_token(text: str) -> tuple[str, int] | None:
    """The token and its application's id. None if the text is not a whole token."""
    if not (found := _TOKEN.fullmatch(text)):
        return None
    try:
        digits = base64.urlsafe_b64decode(f"{found['id']}==")
    except ValueError:
        return None
    return (found["token"], int(digits)) if digits.isdigit() else None
