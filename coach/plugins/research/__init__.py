"""Web search with checked citations, and Python that can chart."""
