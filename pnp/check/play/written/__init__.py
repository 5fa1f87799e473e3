"""Playing a game in the rules language on its general table."""
