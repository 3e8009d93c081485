"""Goals with a measure, a target and a date."""
