"""One folder for each feature. A feature imports only those that come before it."""

FEATURES = (
    "turn",
    "teams",
    "computers",
    "plans",
    "together",
    "seats",
    "lobby",
    "learning",
    "ratings",
    "leagues",
    "history",
    "endings",
    "board",
    "chatting",
    "settings",
    "moderation",
    "lists",
    "upgrades",
)
