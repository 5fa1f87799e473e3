"""From the text of a rules file to its lines and expressions."""
