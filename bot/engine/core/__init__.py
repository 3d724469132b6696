"""What every rule is written with: the state, the kinds of step and action, and the hooks."""
