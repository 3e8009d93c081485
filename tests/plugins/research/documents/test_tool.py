import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach import InputError
from coach.plugins.research.documents import knowledge
from coach.plugins.research.documents.index import Embedded, Index
from coach.plugins.research.documents.reading import Document
from tests.desk import clerk, write_desk
from tests.pdfs import pdf
from tests.server import call, route, say
from tests.turns import ask, cards, only

MANUAL = pdf("Fill it to the line.", "E-17 means overheating.", "We pay your money back within 30 days.")


@pytest.fixture
def settings(server):
    settings = write_desk("tools: [search_knowledge]")
    (settings["prompts"] / "desk/knowledge/manual.pdf").write_bytes(MANUAL)
    return settings


async def found(server, coach, query):
    server.script(*clerk(call("search_knowledge", query=query)))
    events = await ask(coach, thread_id=str(len(server.requests)))
    return [event.data.get("output", event.text) for event in events if event.type in ("notice", "step")]


async def test_a_reply_keeps_only_the_citations_that_were_found(server, settings, open_coach):
    reply = "Hot [1] (manual.pdf, p. 2), or not [7] (manual.pdf, page 9). See https://example.org/made-up"
    server.script(*clerk(call("search_knowledge", query="e-17"), reply=reply))
    events = await ask(await open_coach(**settings))
    assert only(events, "reply")[0].text == "Hot [1] (manual.pdf, p. 2), or not. See"
    assert cards(events, "sources")[0].text == "- \\[1\\] manual.pdf, page 2, the team's documents"
    assert "Removed 3 citations" in only(events, "notice")[0].text


async def test_a_link_from_a_tool_of_ones_own_stays(server, open_coach):
    code = 'def track() -> dict:\n    "Tracks."\n    return {"at": "https://example.org/t?n=1"}'
    coach = await open_coach(**write_desk("tools: [search_knowledge, track]", tools_py=code))
    server.script(*clerk(call("track"), reply="See https://example.org/t?n=1."))
    assert only(await ask(coach), "reply")[0].text == "See https://example.org/t?n=1."


async def test_meaning_finds_what_shares_no_word_and_the_index_is_cached(
    server, settings, open_coach, embed, monkeypatch
):
    coach = await open_coach(**settings, matcher=True)
    assert (await found(server, coach, "refund policy"))[0].startswith("[1] manual.pdf, page 3")
    knowledge._knowledge.cache_clear()
    monkeypatch.delattr(knowledge, "read_document")
    assert (await found(server, coach, "refund policy"))[0].startswith("[1] manual.pdf, page 3")


async def test_the_index_follows_the_folder_and_names_what_it_cannot_read(server, settings, open_coach):
    coach, folder = await open_coach(**settings), settings["prompts"] / "desk/knowledge"
    assert await found(server, coach, "parking") == ["No passage fits."]
    (folder / "faq.md").write_text("# Visits\nParking is free. 駐車場は無料です")
    (folder / "manual.pdf").write_bytes(pdf(""))
    for query in ("parked overheating", "駐車場"):
        notice, passages = await found(server, coach, query)
        assert "manual.pdf has no text" in notice and passages == "[1] faq.md, Visits"
    (folder / "faq.md").unlink()
    assert (await found(server, coach, "parking"))[-1] == "No passage fits."


@given(st.text(max_size=30) | st.text('"*:^()- NEARORa', max_size=30))
def test_a_query_stays_text(query):
    index = Index([Embedded(Document("n", [("page 1", "kettle")], ""))])
    assert index.search(f"{query} kettle", None, 5) == index.passages


async def test_any_team_answers_about_an_attached_document_and_no_other_chat_sees_it(server, open_coach):
    coach = await open_coach(**write_desk())
    long = pdf(*(f"Filler {number}." for number in range(40)), "The code is 7731.")
    server.script(*clerk(reply="7731 [1]"), *clerk(call("search_knowledge", query="filler 12")), *clerk())
    events = await ask(coach, "What is the code?", files=[("notes.pdf", long)])
    assert events[0].data["files"][0]["summary"] == "a PDF of 41 pages."
    assert "7731" in server.requests[-1].system and "Filler 20" not in server.requests[-1].text
    assert "notes.pdf, page 41" in cards(events, "sources")[0].text
    await ask(coach, "And the rest?")
    assert "Filler 12." in server.requests[-1].tool_results[0]
    await ask(coach, "What is the code?", user="other")
    assert "7731" not in server.requests[-1].text and not server.requests[-1].tools


async def test_a_member_who_searches_the_web_is_not_shown_a_private_document(server, coach):
    server.script(route("nutrition"), say("Low [1]."), route("researcher", last=True), say("Iron matters."))
    await ask(coach, "My results?", files=[("lab.md", b"# Blood\nFerritin 9")])
    assert ["Ferritin" in request.text for request in server.requests] == [False, True, False, False]


@pytest.mark.parametrize(
    ("name", "content", "is_table"),
    [
        ("a.md", "# Manual\n\nFirst, fill it.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nThen, wait.\n\nPour it.", False),
        ("a.txt", "Dear all, here is the plan for May\nWe meet on Friday, as we did before\n", False),
        ("a.txt", "date\tkg\n2026-01-01\t80\n2026-01-02\t81\n", True),
        ("a.txt", "kg\n80\n81\n", True),
    ],
)
async def test_only_a_text_file_that_holds_a_table_becomes_one(server, coach, name, content, is_table):
    server.script(route("sleep", last=True), say("Seen."))
    events = await ask(coach, files=[(name, content.encode())])
    assert bool(events[0].data["files"][0]["tables"]) == is_table


async def test_a_team_says_which_files_it_cannot_read(server, open_coach):
    with pytest.raises(InputError, match=r"cannot read a\.csv\. It takes PDF"):
        await ask(await open_coach(**write_desk()), files=[("a.csv", b"a\n1")])
    with pytest.raises(InputError, match="takes no files"):
        await ask(await open_coach(), team="studio", files=[("a.pdf", MANUAL)])


async def test_the_starter_shows_the_passages(settings, open_coach, starter):
    events = await ask(await open_coach(**settings, **starter), "@clerk what does E-17 mean?")
    assert only(events, "reply")[0].data["by"] == "code" and "page 2" in cards(events, "sources")[0].text


def test_a_table_of_contents_ranks_below_the_page_that_it_lists():
    passages = [("page 1", "Descaling . . . . . . 9\n" * 3), ("page 9", "Descaling needs vinegar, and half an hour.")]
    assert Index([Embedded(Document("n", passages, ""))]).search("descaling", None, 1)[0].place == "page 9"
