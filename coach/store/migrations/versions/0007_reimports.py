"""What lets a file be imported again: its rows outlast their entries, and a layout's answers are kept."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("imports", sa.Column("fingerprint", sa.Text))
    op.create_table(
        "import_layouts",
        sa.Column("user", sa.Text, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("layout", sa.Text, primary_key=True),
        sa.Column("meanings", sa.JSON, nullable=False),
    )
    op.execute(
        "CREATE TABLE imported_before AS SELECT import_id, entry, entries.key AS key "
        "FROM imported JOIN entries ON entries.id = entry"
    )
    op.drop_table("imported")
    op.create_table(
        "imported",
        sa.Column("import_id", sa.Text, sa.ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text),
        sa.Column("marks", sa.JSON),
        sa.Column("before", sa.JSON),
    )
    op.create_index("imports_of_entry", "imported", ["entry"])
    op.execute("INSERT INTO imported (import_id, entry, key) SELECT import_id, entry, key FROM imported_before")
    op.drop_table("imported_before")
