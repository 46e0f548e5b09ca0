"""The catalogues, and the rules' values put into words."""
