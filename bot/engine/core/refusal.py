class Refusal(Exception):
    """An order that cannot be carried out. Its text names the cause and the way forward."""
