"""Forms, panels and controls that know the open campaign, and no page."""
