"""The camera, and what lies over the drawn map."""
