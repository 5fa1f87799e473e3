"""Each kind of file that pnp reads, as rows of text or as settings."""
