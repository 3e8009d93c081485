"""Published health guidance, one file for each coach."""
