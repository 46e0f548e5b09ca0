"""Standing orders: a steward who plays a kingdom with ordinary actions."""
