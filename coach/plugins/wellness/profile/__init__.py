"""What the coach knows of a person, and how it learns that."""
