"""The weekly plan, and its review."""
