"""Generated data for demos."""
