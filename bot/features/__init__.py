"""One folder for each feature. A feature imports only those that come before it."""

FEATURES = (
    "turn",
    "teams",
    "computers",
    "plans",
    "together",
    "timeouts",
    "seats",
    "lobby",
    "practice",
    "ratings",
    "leagues",
    "history",
    "endings",
    "board",
    "settings",
    "moderation",
    "server",
    "help",
    "lists",
    "upgrades",
)
