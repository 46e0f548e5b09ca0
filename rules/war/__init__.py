"""War, rules W1 to W11. A year of one war is a "clash" here, because a campaign is the GM's whole game."""
