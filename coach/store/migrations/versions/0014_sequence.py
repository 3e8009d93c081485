"""How often an item of a plan has been rewritten, for calendars."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("plan_items", sa.Column("sequence", sa.Integer, nullable=False, server_default="0"))
