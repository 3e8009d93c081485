"""Cuts a message into clauses, and tells which of them report something for the journal, and for which day.

These are guesses. They lead to an offer at most.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import DISH
from coach.plugins.wellness.records.recipes import NONE, WORD, Own, named_in

Subject = Literal["food", "workout", "sleep", "weight"]
_COACHES = {"food": "nutrition", "weight": "nutrition", "workout": "fitness", "sleep": "sleep"}

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_JOINT = "ǂ"
"""It counts as a letter, and no English word has it."""
_MOST_CLAUSES = 40
_MOST_WORDS_IN_A_LIST = 7
# When it happened: "yesterday evening", "on monday", "3 days ago". "Earlier" matches but names no `day`.
_DAY = re.compile(
    r"\b(?:(?:on |last )?(?P<day>(?:the )?day before yesterday|yesterday|last night|today|tonight"
    rf"|this (?:morning|afternoon|evening)|(?:\d\d?|two|three) days ago|{'|'.join(WEEKDAYS)})"
    r"(?: (?:morning|afternoon|evening|night))?|earlier)\b"
)
_MEAL = re.compile(r"\b(?:(?:for|at|as|with) (?:an? |my )?|^(?:my )?)(?P<meal>breakfast|lunch|dinner|snack)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?;]) |\n")
_CLAUSE_END = re.compile(
    r"""
    (?: ,(?!\d) | \ (?=(?:and|but|so|then|plus)\ )(?!and\ a\ half\ (?:h|mi|k)|and\ a\ half\W*$) )
    \ ?(?:(?:and|but|so|then|plus)\ )*
    | \ (?=(?:how|what|why|should|can\ i|is\ th\w+)\b)  # A question that runs on with no comma.
    """,
    re.VERBOSE,
)
_LEAD = re.compile(r"(?:(?:i|i've|we|just|only|also|then|and|(?:please |can you )?log:?)(?: |$))*")
_LOG = re.compile(r"(?:please |can you )?log:? (?!(?:it|that|this|my|the same|in|out)\b)")
_ATE = re.compile(r"(?P<verb>had|ate|drank|eaten|was|:) ?(?:some |only )?")
# What can follow "I ate" without being a food: "too much", "out", "badly".
_NO_FOOD = re.compile(
    r"(?:too|a (?:lot|bit|little)|way|so|very|really|pretty|quite|well|late|early|out|at|in|like|less|more|no|not\w*"
    r"|enough|loads|everything|it|that|them|those|before|after|already|when|while|to|junk|\w+ly|\w+er than)\b"
)
_SLEPT = re.compile(r"slept\b|sleep:|(?:got|had) .{1,30}\bsleep\b")
# A verb that reports a workout. "Ran out" and "ran late" do not.
_TRAINED = re.compile(
    r"(?:ran(?! out| into| late)|jogged|walked|hiked|cycled|biked|rode|swam|rowed|lifted|benched|squatted|deadlifted"
    r"|trained|worked out|went for an?)\b"
)
_DID = re.compile(r"(?:did(?! (?:i|you|it|that|not|the)\b)|played|finished|completed)\b")
_EFFORT = re.compile(r"\d ?(?:[x×*] ?\d|sets?\b|reps?\b|k\b|km|m\b|mi|h\b|h\d|hr|hour|k? ?steps)|\ban hour|^did \d")
_BARE_SETS = re.compile(r"(?:[a-z-]+ ){0,3}\d\d? ?[x×*] ?\d+\b")
_STEPS = re.compile(r"(?:got |hit )?\d[\d,.]*k? steps\b")
# Signs of a habit, a plan or a question, as opposed to something that was done.
_NOT_DONE = re.compile(
    r"\b(?:usually|normally|always|every|each|(?:a|per) (?:day|week|night)|will|want|should|would|can|could|do|is|about"
    r" \d\d? ?x|try|plan|if|or|too much|too many)\b"
)
# The first word of a new clause, as opposed to one more item of a list of foods.
_ITS_OWN_CLAUSE = re.compile(
    r"(?:i|i'm|im|it|it's|its|my|am|is|was|are|that|this|which|now|still|not|no|thanks?|please|because|feel\w*|felt"
    r"|can'?t|can|do|does|any|how|what|why|should|give|tell|help|want|need|went|delicious|yum\w*|lol|oops)\b"
)


@dataclass
class Clause:
    said: str
    """As typed, in lower case."""
    words: str
    """Without the day, the meal and a lead such as "I just had"."""
    subject: Subject | None = None
    """What it reports, if anything."""
    day: str = ""
    meal: str = ""


def clauses_of(message: str, own: Own = NONE) -> list[Clause]:
    text = _with_names_joined(message.lower().replace("’", "'"), own)
    clauses: list[Clause] = []
    for sentence in _SENTENCE_END.split(text):
        read = list(_read_sentence(" ".join(sentence.split()), _MOST_CLAUSES - len(clauses)))
        _date(read, clauses[-1].day if clauses and clauses[-1].subject else "")
        _share_meals(read)
        clauses += read
    return [replace(clause, said=_apart(clause.said), words=_apart(clause.words)) for clause in clauses]


def _with_names_joined(text: str, own: Own) -> str:
    """Each of the person's own as one word, so that "Sunday chilli" names no day and "rice and beans" is no list."""
    for _, start, end in reversed(list(named_in(text, own))):
        name = text[start:end]
        if not (_DAY.fullmatch(name) or _MEAL.fullmatch(name) or "\n" in name):
            joined = _JOINT.join(WORD.findall(name.replace("&", " and ").replace("'", "")))
            text = f"{text[:start]}{_JOINT}{joined}{text[end:]}"
    return text


def _apart(text: str) -> str:
    return " ".join(text.replace(_JOINT, " ").split())


def only_reports(message: str) -> bool:
    clauses = clauses_of(message)
    return bool(clauses) and all(clause.subject for clause in clauses)


def _read_sentence(sentence: str, most: int) -> Iterator[Clause]:
    pieces = [piece for piece in _CLAUSE_END.split(sentence) if re.search(r"\w", piece)]
    pieces = pieces[: max(0, most)]
    while pieces:
        clause = _clause(pieces.pop(0))
        if _LOG.match(clause.said) and not _subject(clause):
            clause.words = f"ate {clause.words.rstrip('?')}"
        if _ATE.match(clause.words) and not _SLEPT.match(clause.words):
            foods = [clause]
            while pieces and _goes_on_a_list(pieces[0]):
                following = pieces.pop(0)
                if _is_one_dish(foods[-1].words, _clause(following).words):
                    foods[-1] = _clause(f"{foods[-1].said} and {following}")
                else:
                    foods.append(_clause(following))
            _mark_foods(foods)
            yield from foods
            continue
        # In "did squats, 3x8 at 60 kg" and "1 hour and 20 minutes", the figures come after the cut.
        while pieces and _is_only_figures(_clause(pieces[0]).words):
            clause = _clause(f"{clause.said}, {pieces.pop(0)}")
        clause.subject = _subject(clause)
        yield clause
        while clause.subject == "workout" and pieces and _is_another_exercise(pieces[0]):
            clause = _clause(pieces.pop(0))
            clause.subject = "workout"
            yield clause


def _clause(said: str) -> Clause:
    words = " ".join(_DAY.sub(" ", said).split())
    meal = _MEAL.search(words)
    words = " ".join(_MEAL.sub(" ", words).split()).rstrip(".!;, ")
    lead = _LEAD.match(words)
    return Clause(said.rstrip(".!;"), words[lead.end() if lead else 0 :], meal=meal["meal"] if meal else "")


def _subject(clause: Clause) -> Subject | None:
    words = clause.words
    has_figure = re.search(r"\d|\b(?:an|one|two|three|four|five|six|seven|eight|nine|ten|half) (?:hour|mile)", words)
    if words.endswith("?") and not _LOG.match(clause.said):
        return None
    if _SLEPT.match(words):
        return "sleep" if has_figure else None
    if re.match(r"weighed|weigh-in", words):
        return "weight" if has_figure else None
    if _TRAINED.match(words):
        return "workout" if has_figure or _DAY.search(clause.said) else None
    if _NOT_DONE.search(words):
        return None
    is_a_dated_note = _DAY.search(clause.said) and words[:1].isdigit() and not _is_only_figures(words)
    if _EFFORT.search(words) and (_DID.match(words) or _LOG.match(clause.said) or is_a_dated_note):
        return "workout"
    has_load = re.search(r"\d ?(?:kg|lb)", words)
    return "workout" if (_BARE_SETS.match(words) and has_load) or _STEPS.fullmatch(words) else None


def _goes_on_a_list(piece: str) -> bool:
    clause = _clause(piece)
    stands_alone = _ITS_OWN_CLAUSE.match(piece) or _ATE.match(clause.words) or _subject(clause) or piece.endswith("?")
    return not stands_alone and len(clause.words.split()) <= _MOST_WORDS_IN_A_LIST


def _is_one_dish(one: str, other: str) -> bool:
    """Such as "mac and cheese"."""
    food = match(_apart(f"{one.split()[-1]} and {other}")) if one and other else None
    return bool(food and not food.id.startswith(DISH))  # The parts of a dish can each be an entry.


def _is_only_figures(piece: str) -> bool:
    units = r"x|kgs?|lbs?|km?|mi|miles?|m|h|hrs?|hours?|mins?|minutes?|sets?|reps?|of|at|in|for|with|took|about"
    return bool(re.search(r"\d", piece)) and not re.search("[a-z]", re.sub(rf"(?<![a-z])(?:{units})\b|x", "", piece))


def _is_another_exercise(piece: str) -> bool:
    words = _clause(piece).words
    return bool(_EFFORT.search(words)) and _goes_on_a_list(piece) and not _NOT_DONE.search(words)


def _mark_foods(foods: list[Clause]) -> None:
    """Only the food table can tell "had a banana" from "had a bad day"."""
    first = foods[0]
    verb = _ATE.match(first.words)
    assert verb
    if verb["verb"] in ("was", ":") and not first.meal:
        return
    first.words = first.words[verb.end() :]
    if not first.words or _NO_FOOD.match(first.words):
        return
    is_weighed = re.match(r"\d+ ?(?:g|grams?|oz|ml|slices?|cups?)\b", first.words)
    plainly_eaten = verb["verb"] in ("ate", "drank", ":") or (verb["verb"] == "had" and (first.meal or is_weighed))
    if plainly_eaten or _is_food(first.words) or _lists_foods(foods):
        for food in foods:
            food.subject = "food"


def _lists_foods(foods: list[Clause]) -> bool:
    """A food that the table lacks is known by its company: "had a crumpet and a coffee"."""
    amount, name = split_amount(foods[0].words)
    is_an_event = re.search(r"\b(?:day|week|night|time|date|attack|meeting|nap|shower|rest|break|go|try)s?$", name)
    return bool(amount) and not is_an_event and any(_is_food(food.words) for food in foods[1:])


def _is_food(words: str) -> bool:
    name = split_amount(re.split(r" (?:with|on|at|in|after|before) ", words)[0])[1]
    if name and name.split()[-1].startswith(_JOINT):
        return True
    name = _apart(name)
    if name.endswith("date"):
        return False
    return bool(match(name) or (len(name.split()) == 2 and match(name.split()[1])))


def _date(clauses: list[Clause], before: str) -> None:
    """A day holds from its clause on. One that ends the sentence holds for the undated clauses before it too."""
    named = [_DAY.search(clause.said) for clause in clauses]
    first = next(filter(None, named), None)
    if first and first["day"] and first.end() == len(first.string) and first.start():
        before = _day_of(first, clauses[named.index(first)])
    for clause, found in zip(clauses, named, strict=True):
        before = clause.day = _day_of(found, clause) if found else before


def _day_of(found: re.Match[str], clause: Clause) -> str:
    """A night's sleep is dated by its end."""
    return "today" if clause.subject == "sleep" and found["day"] == "last night" else found["day"] or "today"


def _share_meals(clauses: list[Clause]) -> None:
    """In "eggs and toast for breakfast" the meal comes last, and in "lunch was soup and bread" first."""
    for subject, group in groupby(clauses, lambda clause: clause.subject):
        if subject != "food":
            continue
        foods = list(group)
        leading = _MEAL.match(_DAY.sub("", foods[0].said).strip())
        meal = ""
        for food in foods if leading else reversed(foods):
            meal = food.meal = food.meal or meal


def who_logs(message: str) -> str | None:
    """The coach who is nearest in subject to the first thing that the message reports."""
    subjects = [clause.subject for clause in clauses_of(message)]
    return next((_COACHES[subject] for subject in subjects if subject), None)
