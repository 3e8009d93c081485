"""Charts: their data, their picture, and where their values came from."""
