"""When a person last deleted everything, so that nothing begun before that is written after it."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("users", sa.Column("erased", sa.Double))
