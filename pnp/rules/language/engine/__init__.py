"""What generated Python runs on. Each module has a twin of its name in tts/language."""
