"""Spreadsheets that a GM keeps: reading one leniently into an action, and writing its template."""
