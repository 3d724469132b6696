"""What a person sets for themselves, holidays included, and being forgotten."""
