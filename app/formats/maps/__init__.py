"""Maps of other programs, read and written."""
