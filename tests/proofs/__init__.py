"""Long trials of what a campaign survives. Each is a command, and the suite runs a little of each.

They fork, so they need Linux or macOS.
"""
