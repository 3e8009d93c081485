"""So that years of records need not be read: a random number that each write to a row renews, and two indexes."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_RANDOM = {"sqlite": f"random() & {2**40 - 1}", "postgresql": f"floor(random() * {2**40})"}


def upgrade() -> None:
    for table in ("entries", "reusables"):
        op.add_column(table, sa.Column("write_id", sa.BigInteger, nullable=False, server_default="0"))
        op.execute(f"UPDATE {table} SET write_id = {_RANDOM[op.get_bind().dialect.name]}")
    op.add_column("reusables", sa.Column("kind", sa.Text))
    reusables = sa.table("reusables", sa.column("kind", sa.Text), sa.column("content", sa.JSON))
    op.execute(reusables.update().values(kind=reusables.c.content["kind"].as_string()))
    op.create_index("reusables_by_kind", "reusables", ["user", "kind", "date"])
    op.create_index("threads_by_time", "threads", ["user", "updated"])
