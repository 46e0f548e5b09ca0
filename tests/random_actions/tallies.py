from rules.core.tallies import RemoveTally, WriteTally

WEIGHTS = {RemoveTally: 0.3}


def prepare(table):
    table.do(WriteTally(1, "Fame", 3))
