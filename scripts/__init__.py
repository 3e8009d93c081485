"""Scripts that rebuild the shipped data."""
