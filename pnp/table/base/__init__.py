"""`table.base`: a table that its designer arranged in TTS, with our pieces brought up to date."""
