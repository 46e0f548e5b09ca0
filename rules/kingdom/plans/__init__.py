"""Plans for a turn and the queue: lists of ordinary actions, which are performed later."""
