"""The store: one SQLite file. It holds opaque JSON, and all of the SQL is in here."""
