"""What every game has without asking."""
