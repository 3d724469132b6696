"""Load, apply, save. Commands, buttons, timeouts and computer players all come through here."""
