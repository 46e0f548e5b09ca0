"""Files other than the campaign: rule sets and exports."""
