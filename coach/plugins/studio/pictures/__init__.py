"""Openly licensed pictures for a site."""
