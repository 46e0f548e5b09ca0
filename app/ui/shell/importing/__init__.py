"""Starting a campaign on another program's map."""
