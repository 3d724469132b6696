"""A whole game as one JSON document: exporting, importing and verifying it."""
