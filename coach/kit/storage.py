"""The store, a chat's files, and the tables."""

from coach.store import Store
from coach.store.chats import Chat, StoredTurn, receipts_in
from coach.store.database import LARGEST_INTEGER, Database
from coach.store.files import File
from coach.store.people import ensure_user, lock_user, person_of, sample_is_loaded, sample_of
from coach.store.tables import entries, import_layouts, imported, imports, plan_items, profiles, reusables, users
from coach.store.turns import amend_in

__all__ = [
    "LARGEST_INTEGER",
    "Chat",
    "Database",
    "File",
    "Store",
    "StoredTurn",
    "amend_in",
    "ensure_user",
    "entries",
    "import_layouts",
    "imported",
    "imports",
    "lock_user",
    "person_of",
    "plan_items",
    "profiles",
    "receipts_in",
    "reusables",
    "sample_is_loaded",
    "sample_of",
    "users",
]
