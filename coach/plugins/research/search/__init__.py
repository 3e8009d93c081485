"""The web_search tool and its services."""
