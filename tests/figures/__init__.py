"""Small scenes of play, and the changes of the rule set that they must notice."""
