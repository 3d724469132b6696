"""Writing a turn down before it is played: by hand, from a goal, or as the expert would."""
