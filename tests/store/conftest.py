import pytest


@pytest.fixture(autouse=True)
def on_both_databases(backend):
    """Every test of the store runs on SQLite and on PostgreSQL."""
