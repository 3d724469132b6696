"""Computer players' seats and turns."""
