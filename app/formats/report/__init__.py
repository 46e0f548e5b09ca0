"""Reports and printable sheets: what they are made of, and their form as a web page."""
