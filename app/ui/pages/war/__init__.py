"""The war table: wars and their yearly campaigns, battles, generals and Moral Law."""
