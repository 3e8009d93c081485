"""What the coach starts by itself: Today, the first interview and the weekly check-in."""
