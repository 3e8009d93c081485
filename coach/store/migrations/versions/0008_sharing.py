"""Shared chats, links for an audience, and what each turn spent."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _owner() -> sa.Column[str]:
    return sa.Column("user", sa.Text, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.add_column("users", sa.Column("invited_until", sa.Double))
    op.create_table(
        "audiences",
        sa.Column("hash", sa.Text, primary_key=True),
        _owner(),
        sa.Column("places", sa.Integer, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
    )
    op.create_table(
        "shares",
        sa.Column("thread", sa.Integer, sa.ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("token", sa.Text, nullable=False, unique=True),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("personal", sa.Boolean, nullable=False),
        sa.Column("page", sa.Text, nullable=False),
    )
    op.create_table(
        "spending",
        sa.Column("id", sa.Integer, primary_key=True),
        _owner(),
        sa.Column("thread", sa.Integer, nullable=False),
        sa.Column("team", sa.Text, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("tokens_in", sa.Integer, nullable=False),
        sa.Column("tokens_out", sa.Integer, nullable=False),
        sa.Column("cached", sa.Integer, nullable=False),
    )
    op.create_index("spending_of_user", "spending", ["user", "at"])
    op.create_index("spending_of_thread", "spending", ["thread"])
    sqlite = op.get_bind().dialect.name == "sqlite"
    tokens = "json_extract(data, '$.tokens')" if sqlite else "CAST(data ->> 'tokens' AS INTEGER)"
    op.execute(
        'INSERT INTO spending ("user", thread, team, model, at, tokens_in, tokens_out, cached) '
        f"""SELECT threads."user", threads.id, team, '', started, {tokens}, 0, 0 """
        "FROM events JOIN turns ON turns.id = events.turn JOIN threads ON threads.id = turns.thread "
        f"WHERE type = 'done' AND {tokens} > 0"
    )
