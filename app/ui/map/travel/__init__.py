"""The party on the map: its panel, its forms and its march."""
