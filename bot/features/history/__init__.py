"""Looking back: the log, the turns one by one, and the time-lapse."""
