"""What a list means where it does not say: its header, its columns and its copies."""
