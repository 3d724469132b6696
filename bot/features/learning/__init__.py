"""Learning to play: the hello, the rules, help that fits the moment, and a practice game."""
