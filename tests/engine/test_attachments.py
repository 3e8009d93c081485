import pytest

from coach import InputError
from coach.engine.members.attachments import keep_attachments, read_attachments, readable_tables
from tests.turns import context_for


async def test_a_kept_table_comes_back_in_place_of_its_namesake(coach):
    turn = await context_for(coach)
    for content in (b"a\n1", b"a\n1.234"):
        attached = read_attachments([("log.csv", content)], 1, turn.team, ())
        await keep_attachments(coach.store, turn.chat, attached)
    assert await readable_tables(turn) == attached[0].tables


async def test_one_messages_tables_share_a_limit(coach, monkeypatch):
    monkeypatch.setattr("coach.engine.members.attachments._TABLES_MB", 0.001)
    files, team = [(f"{name}.csv", b"a\n" + b"1\n" * 200) for name in "xyz"], (await context_for(coach)).team
    assert len(read_attachments(files[:2], 0.001, team, ())) == 2
    with pytest.raises(InputError, match=r"0\.001 MB of tables\. Attach z\.csv to the next"):
        read_attachments(files, 0.001, team, ())
