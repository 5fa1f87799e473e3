"""Lua tooling: the sandbox, the bundler and a parser for the dialect of Tabletop Simulator."""
