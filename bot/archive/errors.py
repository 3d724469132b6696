class ExportError(Exception):
    """One line on what is wrong with an export, and where."""
