"""A card's elements measured, placed and turned into a drawing."""
