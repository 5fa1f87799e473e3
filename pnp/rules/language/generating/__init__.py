"""From a checked program to Python and Lua."""
