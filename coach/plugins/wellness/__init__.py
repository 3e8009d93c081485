"""Coaching: safety, the profile, calculators, guidelines, the journal and the plan."""
