"""Finds what a message may tell of its writer. These are guesses: they are offered, and never saved unasked.

For what keeps a person safe (an allergy, pregnancy, breastfeeding, a condition, being under 18) the word alone is
enough, unless it is plainly denied, past or about somebody else.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from coach.plugins.wellness.data import table
from coach.plugins.wellness.language.allergens import Listed, named_in, read_list
from coach.plugins.wellness.language.forms import Facts, body_forms, injury_form
from coach.plugins.wellness.language.joints import joints
from coach.plugins.wellness.language.sentences import (
    ME,
    MOST_CUES,
    SOMEBODY_ELSE,
    before,
    plain_sentences,
    subject,
    wording,
)
from coach.plugins.wellness.language.statements import bare_runs, merged, statements_anywhere
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.units import CM_PER_INCH, KG_PER_LB

_TEENS = {"twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17}
_STATES = ("pregnant", "breastfeeding")


def mentions(message: str) -> Facts:
    """All that the message may say of its writer, what it plainly states included."""
    sentences = plain_sentences(message)
    readers: tuple[Callable[[str], Iterator[Facts]], ...] = (
        statements_anywhere,
        _allergies,
        _reactions,
        _states,
        partial(_conditions, brief=len(sentences) <= 2),
        _injuries,
        _youth,
        _body,
    )
    found = [each for sentence in sentences for read in readers for each in read(sentence)]
    if len(sentences) == 1:  # A lone height or weight may answer the coach's question.
        lone = (
            form.read(match) for form in body_forms() if (match := form.pattern.fullmatch(sentences[0].rstrip(".")))
        )
        found += [each for each in lone if "units" in each]
    return merged(found, keep_first=True)


def without_units(message: str, profile: Profile) -> Facts:
    """From "my height is 172 and my weight is 90". The height shows the units, and failing that the profile does."""
    text = " ".join(plain_sentences(message))
    number = r"(?: is|:)? (?:about |around )?(\d{1,3}(?:[.,]\d\d?)?)(?= ?(?:$|[,.;!?](?!\d))| (?:and|but|so|now)\b)"
    height = re.search(rf"(?:\bmy|^|,|\band) ?height{number}", text)
    weight = re.search(rf"(?:(?:\bmy|^|,|\band) ?(?:current )?weight|\bi weigh|\band weigh){number}", text)
    found: Facts = {}
    imperial = profile.unit_for("kg")[0] == "lb"
    if height:
        value = float(height[1].replace(",", "."))
        imperial = 36 <= value < 90
        found["height_cm"] = round(value * (CM_PER_INCH if imperial else 100 if value < 3 else 1), 1)
    if weight:
        found["weight_kg"] = round(float(weight[1].replace(",", ".")) * (KG_PER_LB if imperial else 1), 2)
    return merged([{name: value} for name, value in found.items()], keep_first=True)


def names_no_allergen(message: str, *, has_allergies: bool) -> bool:
    """Whether the writer speaks of an allergy of theirs and does not say to what."""
    if "allergies" in mentions(message):
        return False
    return any(
        (ME.search(sentence) or not sentence.endswith("?"))
        and not _listed_after(sentence[cue.end() : cue.end() + 300]).joke
        and not (has_allergies and re.search(r"\bmy (?:\w+ )?$", before(sentence, cue.start())))
        for sentence in plain_sentences(message)
        for cue in _own(wording("allergy"), sentence)
    )


def denials(message: str, profile: Profile) -> Profile:
    """The profile's allergies, conditions, injuries, diet and being under 18 that the writer says are not so."""
    text = " ".join(plain_sentences(message))
    am_not = r"\b(?:i'?m|i am) (?:\w+ly )?(?:not|no longer) (?:\w+ly )?(?:an? )?"
    have_no = r"\bi (?:\w+ly )?(?:don'?t have|do not have|have no|no longer have) (?:an? )?"
    allergies = [
        item
        for item in profile.allergies
        for name in [re.escape(item.removesuffix("s"))]
        if re.search(
            rf"{am_not}(?:allergic|intolerant) to {name}|(?:{have_no}|{am_not}){name}s? (?:allerg|intol)", text
        )
    ]
    denied = {
        name
        for match in re.finditer(rf"(?:{am_not}|{have_no})([^,.;]{{1,30}})", text)
        for name in (match[1], *conditions_in(match[1]))
    }
    adult = re.search(rf"{am_not}(?:under 18|a minor|a teen)|\b(?:i'?m|i am) (?:an adult|over 18)", text)
    minor: Facts = {"under_18": profile.under_18, "age": profile.age} if adult and profile.is_minor else {}
    healed = re.findall(r"\bmy ((?:\w+ ){1,2})(?:has healed|is (?:fine|healed|better) now|is no longer)", text)
    unhurt = {joint for words in (*healed, *filter(injury_form().pattern.match, denied)) for joint in joints(words)}
    leaves_diet = profile.diet and re.search(rf"{am_not}{re.escape(profile.diet.lower())}\b", text)
    return Profile(
        allergies=allergies,
        conditions=[item for item in profile.conditions if item in denied],
        injuries=[item for item in profile.injuries if unhurt.intersection(joints(item))],
        diet=profile.diet if leaves_diet else None,
        **minor,
    )


def is_disowned(sentence: str) -> bool:
    """Whether the sentence names a health fact only to deny it, or to place it in the past or in somebody else."""
    patterns = (wording("allergy"), *map(wording, _STATES), _condition_names()[0])
    return any(pattern.search(sentence) for pattern in patterns) and not any(
        any(_own(pattern, sentence)) for pattern in patterns
    )


def conditions_in(sentence: str) -> list[str]:
    pattern, names = _condition_names()
    return [names[(match.lastindex or 1) - 1] for match in pattern.finditer(sentence)]


def _own(pattern: re.Pattern[str], sentence: str) -> Iterator[re.Match[str]]:
    """The matches that are not plainly denied, past or about somebody else."""
    for match in islice(pattern.finditer(sentence), MOST_CUES):
        lead = before(sentence, match.start())
        first_person = ME.search(match[0])
        describes_another = re.search(r"\b(?:my|our|for|for an?|the|can|should|see) $", lead) and wording(
            "of_another"
        ).match(sentence, match.end())
        quoted = re.sub(r'(?<=\d)"', "", lead).count('"') % 2
        another = quoted or (not first_person and (subject(lead) == "other" or describes_another))
        denied = wording("denied").search(lead) and not re.match(
            r"(?: to anything)? (?:apart from|except|other than|besides|but)", sentence[match.end() :][:30]
        )
        if not (another or denied or (wording("past").search(lead) and not match[0].startswith("diagnosed"))):
            yield match


def _allergies(sentence: str) -> Iterator[Facts]:
    for cue in _own(wording("allergy"), sentence):
        lead, rest = before(sentence, cue.start()), sentence[cue.end() : cue.end() + 300]
        listed = _listed_after(rest)
        if listed.sure or listed.unsure or listed.joke:
            yield {"allergies": listed.sure + listed.unsure}
            continue
        # Look outwards: the words just before, then the rest of the sentence.
        near = re.split(r"\bbut\b|;", lead)[-1]
        clause = re.split(r"\b(?:i|im|my|with|and am|and have)\b", near)[-1]
        unknown = wording("unknown_allergen").findall(lead) if cue[0].startswith(("allergy", "intoleran")) else []
        yield {"allergies": named_in(clause) or unknown or named_in(near) or named_in(re.split(r"\bbut\b|;", rest)[0])}
    if any(_own(wording("coeliac"), sentence)):
        yield {"allergies": ["gluten"]}


def _listed_after(rest: str) -> Listed:
    heading = wording("list_of_allergens").match(rest)
    return read_list(rest[heading.end() :]) if heading else Listed()


def _reactions(sentence: str) -> Iterator[Facts]:
    """Without the word allergy, only a known allergen counts."""
    for cue in _own(wording("reaction"), sentence):
        if not wording("not_an_allergy").search(sentence, cue.end(), cue.end() + 30):
            listed = read_list(sentence[cue.end() : cue.end() + 200].removeprefix(" to").lstrip())
            after = named_in(", ".join(listed.sure + listed.unsure))
            around = re.split(r"\bbut\b|;", before(sentence, cue.start()))[-1] + sentence[cue.start() : cue.end() + 40]
            yield {"allergies": after or ([] if cue["forbidden"] or not ME.search(sentence) else named_in(around))}


def _injuries(sentence: str) -> Iterator[Facts]:
    for cue in _own(injury_form().pattern, sentence):
        lead = before(sentence, cue.start())
        if ME.search(sentence) and wording("has").search(lead) and not wording("in_general").search(lead):
            yield injury_form().read(cue)


def _states(sentence: str) -> Iterator[Facts]:
    for name in _STATES:
        if any(not wording("not_now").search(before(sentence, cue.start())) for cue in _own(wording(name), sentence)):
            yield {name: True}


@cache
def _condition_names() -> tuple[re.Pattern[str], list[str]]:
    """One pattern with a group for each condition, and the groups' names."""
    known = [*table("language/facts")["conditions"].items(), *table("language/facts")["hinted_conditions"].items()]
    return re.compile(rf"\b(?:{'|'.join(f'({words})' for _, words in known)})\b"), [name for name, _ in known]


def _conditions(sentence: str, *, brief: bool) -> Iterator[Facts]:
    pattern, _ = _condition_names()
    for cue in _own(pattern, sentence):
        lead, rest = before(sentence, cue.start()), sentence[cue.end() :]
        clause = re.split(r"\b(?:i have|i'?m|i am|i've|my|but)\b", lead)[-1]
        # In a brief message, or where it is acting up ("the gout is back"), the name needs nothing to lead up to it.
        acts_up = re.match(r" (?:here|sufferer|survivor|diagnosis|flare\w*|is (?:back|flaring|playing up))\b", rest)
        suffers = acts_up or (brief and not re.match(r"(?:what|is|are|does|do|can|why|how)\b", sentence))
        # With no "I" or "my", only a request counts: "snacks for a diabetic".
        personal = ME.search(sentence) or len(sentence.split()) <= 3 or wording("asked_for").search(lead)
        general = wording("in_general").search(clause) or rest.startswith(" runs in")
        if not general and (suffers or (personal and wording("has").search(lead))):
            yield {"conditions": [_condition_names()[1][(cue.lastindex or 1) - 1]]}
    for cue in _own(wording("diagnosed"), sentence):
        name = cue[1] or cue[2]
        if not (pattern.search(name) or re.search("allerg|intoleran|eliac", sentence[cue.start() :])):
            yield {"conditions": [name]}


def _youth(sentence: str) -> Iterator[Facts]:
    for cue in _own(wording("minor_age"), sentence):
        lead = before(sentence, cue.start())
        theirs = re.search(r"\b(?:my|our|have an?|with an?|like an?|of an?|at|since|by an?) $", lead)
        looking_back = lead.endswith("as a ") and wording("looking_back").match(sentence, cue.end())
        if not (theirs or looking_back or wording("of_another").match(sentence, cue.end())):
            age = next(filter(None, cue.groups()))
            yield {"age": _TEENS.get(age) or int(age)}
    for cue in _own(wording("minor"), sentence):
        if not (cue[0].startswith("as") and wording("looking_back").match(sentence, cue.end())):
            yield {"under_18": True}


def _body(sentence: str) -> Iterator[Facts]:
    """Measures in a sentence about the writer that the grammar could not take whole."""
    for run in bare_runs(sentence):
        if not SOMEBODY_ELSE.search(before(sentence, run.end)) and (
            run.plain or len(sentence) < 30 or ME.search(sentence)
        ):
            yield from run.found
    for being in islice(wording("being").finditer(sentence), MOST_CUES):
        if re.search(r"\b(?:if|when|until|once|suppose|imagine|say|like)\b[^,]*$", before(sentence, being.start())):
            continue
        words = sentence[being.end() : being.end() + 150]
        ends = (
            found.start() for found in (wording("not_the_body_now").search(words), SOMEBODY_ELSE.search(words)) if found
        )
        end = min(ends, default=len(words))
        for start in re.finditer(r"(?<![\w.,'])\w", words[:end]):
            for form in body_forms():
                match = form.pattern.match(words, start.start())
                if match and match[0][0].isdigit() and not wording("a_difference").match(words, match.end()):
                    yield form.read(match)
