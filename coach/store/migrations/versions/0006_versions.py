"""A turn's versions, and which statement each fact of a profile rests on."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("turns", sa.Column("version_of", sa.Text))
    op.add_column("turns", sa.Column("stands", sa.Boolean, nullable=False, server_default=sa.true()))
    op.add_column("profiles", sa.Column("history", sa.JSON, nullable=False, server_default="{}"))
