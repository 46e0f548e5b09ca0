"""House rules: the rule set as a whole, what each of its figures is, and what makes it playable."""
