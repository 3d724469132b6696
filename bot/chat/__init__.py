"""The Discord side: commands, buttons, and getting messages to where they belong."""
