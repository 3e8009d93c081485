"""A chat's website: its files, checker, zip and preview."""
