"""Layout files: found, merged, checked and compiled."""
