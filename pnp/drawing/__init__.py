"""A laid-out card as plain values. Layout makes them; render, printing and rulebook use them."""
