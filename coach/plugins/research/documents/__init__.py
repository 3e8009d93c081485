"""Documents to search and cite: a team's knowledge folder, and the files that a person attaches."""
