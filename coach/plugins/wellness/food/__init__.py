"""What foods hold, and how much of them was eaten."""
