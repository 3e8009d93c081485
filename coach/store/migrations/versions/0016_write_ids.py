"""A random number for each entry, recipe and routine, which every write to its row renews."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_RANDOM = {"sqlite": f"random() & {2**40 - 1}", "postgresql": f"floor(random() * {2**40})"}


def upgrade() -> None:
    for table in ("entries", "reusables"):
        op.add_column(table, sa.Column("write_id", sa.BigInteger, nullable=False, server_default="0"))
        op.execute(f"UPDATE {table} SET write_id = {_RANDOM[op.get_bind().dialect.name]}")
