"""The database: its files, its migrations and all SQL."""
