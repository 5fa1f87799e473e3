"""Keeps code working that was written for pnp 0.1.0. New code needs nothing from here.

- `moved` lists the modules and names that have moved, and `imports` answers for their old paths.
- `calls` lets a function whose parameters have changed take the old ones too.
- `functions`, `printing`, `checking` and `watching` give what is gone, by calling today's code.
- `members`, `constructors`, `building`, `ledgers` and the two `settings` do so for classes.
- `own_rules` finds the parts of rules that set `RULES` and add modules by name.
"""
