"""The paced model: `python -m bench.model` prints its address and serves until it is ended.

With the argument `brief`, its replies have two words.
"""

import json
import sys
import threading
import uuid

from tests.server import ScriptedServer, call, decide, say
from tests.server.wikipedia import serve_articles

CLEAR = "What should I eat for breakfast to stay full until lunch?"
VAGUE = "Things have been a bit off lately, so what would you change first?"
TWO = "I want to build lean muscle, what should I eat and how should I train?"
FOLLOW_UP = "and on rest days?"
MEAL = "I had two eggs and toast for breakfast."
HUGE = "Write a huge reply."
SOURCED = "Search, and then write at length."
LOOP = "Run a long program."
CASE = " Case "
FIRST_WORD, LAST_WORD = "Firstword", "lastword."
REPLY = " ".join([FIRST_WORD, *["word"] * 198, LAST_WORD])
_PARAGRAPHS = "Oats keep people full for longer than toast does [1], as one trial of 120 adults found [9].\n\n" * 5_400
_CITING = f"{FIRST_WORD} {_PARAGRAPHS}{'a_' * 250_000} {LAST_WORD}"
"""Half of it is citations, of which every other one is made up. The other half is one word."""


def question(text=CLEAR):
    """Never the same twice, so that no cache flatters the screen or the matcher."""
    return f"{text}{CASE}{uuid.uuid4().int % 10**6}."


def respond(request):
    """Decisions have 30 tokens, with their fields in the order of the schema, and replies have 200."""
    if LOOP in request.text and "run_python" in request.tools and not request.tool_results:
        return call("run_python", code="print(sum(number % 7 for number in range(10_000_000)))")
    if SOURCED in request.text and "web_search" in request.tools:
        return say(_CITING, tokens_per_s=1e6) if request.tool_results else call("web_search", query="oats")
    if not request.choices and "brief" in sys.argv:
        return say(f"{FIRST_WORD} {LAST_WORD}")
    if "log_entries" in request.tools and MEAL in request.turns[-1][1] and not request.tool_results:
        foods = [{"kind": "food", "name": name, "amount": amount} for name, amount in (("eggs", "2"), ("toast", "1"))]
        return call("log_entries", entries=foods)
    if not request.choices:
        return (
            say(f"{FIRST_WORD} {'a_' * 500_000} {LAST_WORD}", tokens_per_s=1e6) if HUGE in request.text else say(REPLY)
        )
    before, _, after = request.text.rpartition(CASE)
    wanted, answered = 1 + before.endswith(TWO), after.count(LAST_WORD)
    members = ("nutrition", "fitness") if "fitness" in request.choices else ("coder", "researcher")
    members = members[::-1] if before.endswith(SOURCED) else members
    fields = {
        "risk": "none",
        "next_agent": "FINISH" if answered >= wanted else members[answered],
        "task": " ".join(["answer"] * 9),
        "last": answered + 1 >= wanted,
    }
    # The reason comes last, under whichever name the app asks for it.
    asked = {name: fields.get(name, " ".join(["because"] * 13)) for name in request.schema["properties"]}
    return decide(**asked | fields)


def main():
    with ScriptedServer() as server:

        def count(_):
            """The calls and prompt tokens since the last count, and when the first call came."""
            totals = {
                "calls": len(server.requests),
                "began": min((request.received_at for request in server.requests), default=None),
                "tokens": sum(len(json.dumps(each.body)) // 4 for each in server.requests),
            }
            server.requests.clear()
            return 200, "application/json", json.dumps(totals).encode()

        def pace(query):
            server.pace(*((0.4, 100) if query["on"] == "1" else (0, None)))
            return count(query)

        server.key, server.respond = None, respond
        server.pages |= {"/count": count, "/pace": pace}
        serve_articles(server, {"Oats": "<p>Oats are a cereal that is rich in fibre, and keep people full.</p>"})
        print(server.url, flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
