"""The private panel's screens, as plain data."""
