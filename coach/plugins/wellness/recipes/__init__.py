"""Recipes and own foods: how they are written, the tool that saves one, and their page."""
