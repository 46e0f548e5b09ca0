"""What joins the systems: the kinds of record, the turning of the month and the invariants."""
