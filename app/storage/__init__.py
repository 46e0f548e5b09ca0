"""The campaign file: one SQLite database, through SQLAlchemy."""
