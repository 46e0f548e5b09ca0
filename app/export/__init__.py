"""Writing a campaign as a picture, a map or a document."""
