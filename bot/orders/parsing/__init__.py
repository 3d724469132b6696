"""From typed text to the one legal action that it means."""
