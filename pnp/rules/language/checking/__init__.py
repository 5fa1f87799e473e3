"""From the lines of a rules file and the card lists to a checked program."""
