"""What differs between two states of a campaign, in words."""
