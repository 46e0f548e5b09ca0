"""Reports and printable sheets: putting a campaign into words and pictures, and those onto paper."""
