"""The table of a game in the rules language. Its script is tts/language/table.lua."""
