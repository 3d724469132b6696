"""The expert player: it compares whole plans by its chance of winning after the rivals' replies."""
