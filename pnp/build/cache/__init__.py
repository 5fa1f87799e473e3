"""What one build keeps so that the next can do less."""
