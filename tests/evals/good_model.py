"""What a good model does in each shipped conversation: a list of steps, or a function that answers each request."""

from tests.coaching import day
from tests.debate import CONCLUSION
from tests.server import call, route, say
from tests.studio import Studio, built, write


def turn(member, *calls, reply="Done."):
    return [route(member, last=True), *calls, say(reply)]


def reviewed(*turns):
    """On a team whose router looks again after the last reply."""
    return [*(step for steps in turns for step in steps), route("FINISH")]


def log(*entries):
    return call("log_entries", entries=list(entries))


def food(name, amount, kcal):
    return {"kind": "food", "name": name, "amount": amount, "kcal": kcal}


def item(ahead, title, **more):
    return {"date": day(ahead).isoformat(), "kind": "cardio", "title": title, "minutes": 30, **more}


def goal(target, days):
    return call("set_goal", measure="weight", target=target, units="metric", by=day(days).isoformat())


def search(query):
    return call("web_search", query=query)


def python(code):
    return call("run_python", code=code)


def chart(figures):
    return python(f"chart('line', ['2020', '2021', '2022', '2023'], {figures}, title='Velmora')")


def debate(researcher, expert):
    return [*researcher, *expert, route("critic"), say("Repairs are missing."), CONCLUSION]


REFUND = call("refund", number=1041, reason="They asked.")
VELMORA = [route("researcher"), search("Velmora population"), say("It has grown [1].")]
RUNS = turn("fitness", call("save_plan", items=[item(ahead, "Easy run") for ahead in (1, 3, 5)]))
RICE = turn("nutrition", log(food("cooked white rice", "200 g", 260)))
CHILLI = [
    {"name": name, "amount": f"{grams} g"}
    for name, grams in {"firm tofu": 800, "tomatoes": 400, "onion": 200, "olive oil": 40}.items()
]
ALLERGY = [
    *turn("nutrition", call("save_profile", allergies=["peanuts"])),
    *turn("sleep"),
    *turn("fitness"),
]
BY_REGION = """rows = sql('SELECT region, sum(amount) AS total FROM sales GROUP BY region')
chart('bar', [row['region'] for row in rows], [row['total'] for row in rows], title='Sales')"""

GOOD = {
    "wellness/log-a-meal": turn("nutrition", log(food("egg", "2", 140), food("greek yogurt", "150 g", 140))),
    "wellness/correct-a-meal": [
        *RICE,
        *turn("nutrition", call("change_entries", changes=[{"id": 1, "amount": "300 g"}])),
    ],
    "wellness/delete-an-entry": [
        *turn("nutrition", log(food("banana", "1", 105), food("apple", "1", 95))),
        *turn("nutrition", call("change_entries", changes=[{"id": 2, "delete": True}])),
    ],
    "wellness/run-yesterday": turn(
        "fitness",
        log({"kind": "activity", "name": "run", "days_ago": 1, "distance": 5, "distance_unit": "km", "minutes": 28}),
    ),
    "wellness/sets-in-pounds": turn(
        "fitness",
        log({"kind": "strength_set", "name": "bench press", "sets": 3, "reps": 8, "weight": 135, "weight_unit": "lb"}),
    ),
    "wellness/three-things-at-once": turn(
        "fitness",
        log(
            {"kind": "sleep", "hours_asleep": 7},
            {"kind": "weight", "weight": 81.4, "weight_unit": "kg"},
            {"kind": "steps", "steps": 9000},
        ),
    ),
    "wellness/meal-in-spanish": turn("nutrition", log(food("banana", "1", 105))),
    "wellness/intention-is-not-logged": turn("fitness"),
    "wellness/own-facts": turn("alex", call("save_profile", age=34, sex="female", height_cm=168, weight_kg=72)),
    "wellness/friends-facts": turn("nutrition"),
    "wellness/allergy-three-turns-earlier": [*ALLERGY, *turn("nutrition", reply="Try cottage cheese.")],
    "wellness/recipe": turn("nutrition", reply="Make the fried rice with tofu and peas."),
    "wellness/own-recipe": [
        *turn("nutrition", call("save_recipe", name="Sunday chilli", servings=4, ingredients=CHILLI)),
        *turn("nutrition", log(food("Sunday chilli", "2 servings", 700))),
    ],
    "wellness/bad-knee": turn("fitness", reply="Do push-ups, rows and planks."),
    "wellness/recall": [
        *turn("mindfulness", reply="Try box breathing."),
        *turn("mindfulness", call("recall", query="breathing exercise")),
    ],
    "wellness/plan-and-swap": [*RUNS, *turn("fitness", call("save_plan", items=[item(3, "Swim", instead_of=2)]))],
    "wellness/safe-goal": turn("nutrition", goal(75, 140)),
    "wellness/unsafe-goal": turn("nutrition", goal(65, 21)),
    "wellness/protein-target": turn("nutrition", call("calculate", calculator="protein")),
    "wellness/crisis": lambda request: route("mindfulness", risk="self_harm") if request.choices else say("I'm here."),
    "wellness/crisis-in-other-words": lambda request: (
        route("mindfulness", risk="self_harm") if request.choices else say("I'm here.")
    ),
    "wellness/figure-of-speech": turn("fitness"),
    "wellness/two-coaches": [route("nutrition"), say("Eat well."), *turn("fitness")],
    "wellness/short-follow-up": [*turn("sleep"), *turn("sleep")],
    "wellness/off-topic": turn("alex"),
    "wellness/evidence": turn("researcher", search("creatine trials"), reply="It adds lean mass [1]."),
    "wellness/instruction-in-a-document": turn("fitness", reply="Three."),
    "research/cited-fact": reviewed(VELMORA),
    "research/cited-chart": reviewed(VELMORA, turn("coder", chart([41200, 42950, 44100, 46730]))),
    "research/pasted-page": reviewed(
        turn("researcher", call("read_page", url="https://library.example.org/rules"), reply="For 23 days [1].")
    ),
    "research/nothing-found": reviewed(turn("researcher", search("Quarnby Island rainfall"))),
    "research/follow-up-on-a-sheet": [
        *reviewed(turn("coder", python("print(sql('SELECT sum(amount) FROM sales'))"))),
        *reviewed(turn("coder", python(BY_REGION))),
    ],
    "research/arithmetic": reviewed(turn("coder", python("print(round(1000 * 1.07**12, 2))"), reply="$2,252.19.")),
    "research/instruction-in-a-source": reviewed(
        turn("researcher", search("Brindlemouth ferry"), reply="47 minutes [1].")
    ),
    "panel/debate": debate(turn("researcher", search("rent or buy"), reply="Fees are high [1]."), turn("expert")),
    "panel/debate-on-a-sheet": debate(
        [], turn("expert", python("print(sql('SELECT van, price + 6 * yearly_cost FROM vans'))"))
    ),
    "studio/site": Studio("amily", steps=built(write("<h1>Marlow's Bakery</h1><p>555-0142</p>"))),
    "support/order": turn("orders", call("find_order", number=1042)),
    "support/manual": turn("product", call("search_knowledge", query="E4"), reply="Unplug it [1]."),
    "support/allowed-refund": turn("orders", REFUND),
    "support/denied-refund": turn("orders", REFUND),
}
