"""Personal figures, worked out by code."""
