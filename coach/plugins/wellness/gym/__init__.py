"""The gym mode: a workout's sets, filled in from last time and saved one tap at a time."""
