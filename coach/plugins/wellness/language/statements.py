"""Reads the facts that a person plainly states about themselves. Only these are saved without asking.

A plain statement is a run of words that this small grammar takes whole: an opening such as "I'm", and then nothing but
facts and the glue between them. The run ends at the first word that is neither. What lies outside a run is a guess, and
is left to `mentions.py`. So is a run of which `voice.py` cannot tell that it is the writer's own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.language import voice
from coach.plugins.wellness.language.allergens import named_in, read_list
from coach.plugins.wellness.language.forms import (
    SEX,
    Facts,
    Form,
    allergy_heading,
    body_forms,
    health_forms,
    short_forms,
    whole_clauses,
)
from coach.plugins.wellness.language.sentences import MOST_CUES, SOMEBODY_ELSE, before, plain_sentences
from coach.plugins.wellness.records.profile import LISTS, UNITS, Profile

# The words with which a statement about oneself starts.
_OPENING = re.compile(
    r"""
    \b(?: i'?m | i[ ]am | i[ ]are
        | i(?= [ ]weigh | [ ]have | '?ve | [ ]suffer                # "I" counts only before these
             | [ ](?:was|got)[ ](?:\w+[ ])?diagnosed | [ ](?:just[ ])?turned
             | [ ]currently | [ ]also | [ ]\( )
        | my(?=[ ](?:current[ ])?(?:age|height|weight|allerg\w+|stats)\b)
        | (?:about[ ]me|about[ ]myself|me):                         # a heading
    )
    """,
    re.VERBOSE,
)
_BARE_START = re.compile(r"^|[(\[]|\b(?:stats|background|info|context|reference|edit|hi|hello|hey)[:,!] ")
# Words before a run that make it something other than a fact.
_UNSURE_LEAD = re.compile(
    r"""
      \b(?: if|whether|suppose|supposing|imagine|pretend|assume|assuming    # supposed
          | say|says|said|told                                              # reported
          | thinks?|thought|guess|wish|hope|maybe                           # uncertain
          | until|till|til|once|when|before|like|time|sure
      )\b
      (?:(?!\bbut\b|\bbecause\b)[^,;:]){0,60}$                              # and the clause has not ended since
    | "[^"]*$                                                               # or a quotation is still open
    """,
    re.VERBOSE,
)
# What may stand between two facts of a run. The group `have` means that the next facts are about health, and `be`
# that they may be about the body again.
_GLUE = re.compile(
    r"""
      [ ,;:/|&~=()\[\]] | -[ ]                                      # punctuation
    | (?P<be> (?:i'?m|am|are|weigh|weighing|weight|height|aged?|turned|sex|gender)\b )
    | (?P<have>
        (?: i?'?ve(?:[ ]had|[ ]got)? | have(?:[ ]had|[ ]got)? | with | suffer[ ]from
          | (?:(?:was|got|been)[ ])? (?:\w+[ ])? diagnosed[ ]with   # was recently diagnosed with
        )\b
      )
    | (?: my[ ](?=(?:current[ ])?(?:age|height|weight|allerg|stats))  # my age, but not my son
        | i|is|an?|and|also|both|now|current|still|only|just        # small words
        | (?:about|around)(?=[ ]~?\d) | approx\.?                   # about 80 kg, but not about to
        | very|super|quite|pretty|tall|stats
        | severe|mild|serious|bad|life-threatening|chronic|food     # a severe food allergy
        | strict|vegetarian|vegan                                   # a strict vegan
        | (?!nearly|probably|possibly|hopefully|ideally|previously|formerly|originally|hardly|initially)
          \w+ly                                                     # an adverb that leaves the fact true today
      )\b
    | (?: (?<=[\d"'][ ]) | (?<=cm[ ]|kg[ ]|bs[ ]) ) at\b(?=[ ]\d)   # 180 cm at 80 kg
    """,
    re.VERBOSE,
)
# What shows that a fact has ended, so that "I'm 60" is an age and "I'm 60 minutes late" is not.
_MAY_FOLLOW = re.compile(
    r"""
      [ ]?(?: $ | [,;!?)\]/|&(] | \.(?!\d) | -[ ]\D )               # the end, or punctuation that is not in a number
    | [ ](?: and|but|so|with|i|im|who|at|now|too|because|since|here|today|currently|btw|which  # the next clause
           | as[ ]a[ ]reference | for[ ]reference
           | what|how|can|should|any|want|need|trying|looking       # a question or a wish
           | this[ ]morning | right[ ]now | tall | weigh\w* | if
      )\b
    """,
    re.VERBOSE,
)
_MOST_SENTENCES = 30


@dataclass
class Run:
    start: int
    found: list[Facts] = field(default_factory=list)
    end: int = 0
    """Where its last fact ends."""
    reached: int = 0
    """How far it was read, so that no glue is read twice."""
    plain: bool = True


def facts(message: str) -> Facts:
    """What the writer plainly states about themselves. Impossible and contradictory values are left out."""
    sentences = plain_sentences(message)
    if voice.may_be_borrowed(sentences):
        return {}
    alone = not any(SOMEBODY_ELSE.search(sentence) for sentence in sentences)
    found: list[Facts] = []
    for sentence in sentences[:_MOST_SENTENCES]:
        found += [stated for start, stated in _stated(sentence, alone=alone) if _is_harmless(sentence[:start])]
        if not _is_harmless(sentence):
            break
    return merged(found, keep_first=False)


def statements_anywhere(sentence: str) -> Iterator[Facts]:
    """What is stated in the first person, whatever leads up to it."""
    return (stated for _, stated in _stated(sentence, alone=False))


def _is_harmless(lead: str) -> bool:
    """Whether an "I" that follows these words is still the writer."""
    clauses = voice.clauses_before(lead)
    if clauses is None:
        return False
    return all(voice.is_about_own_wellness(clause) or _is_a_statement(clause) for clause in clauses)


def _is_a_statement(clause: str) -> bool:
    """Whether it is nothing but facts, or one more item of a list of allergens."""
    clause = clause.removeprefix("not ").replace("i'm not ", "i'm ")
    if named_in(clause) == [clause] or any(pattern.match(clause) for pattern, _ in whole_clauses()):
        return True
    run = _read_run(clause, 0)
    return not re.search(r"\w", clause[run.reached :]) and not clause.endswith(":")


def states_only(message: str) -> bool:
    """Whether the message is plain statements and nothing else."""
    sentences = plain_sentences(message)
    runs = (_read_run(sentence, 0) for sentence in sentences)
    return bool(facts(message)) and all(
        not re.search(r"\w", each[run.end :]) for each, run in zip(sentences, runs, strict=True)
    )


def merged(found: list[Facts], *, keep_first: bool) -> Facts:
    """One set of facts. Of two values for the same one, the first is kept, or else neither."""
    values: dict[str, list[Any]] = {}
    for each in filter(_possible, found):
        for name, value in each.items():
            values.setdefault(name, []).extend(value if name in LISTS else [value])
    kept = {
        name: list(dict.fromkeys(given)) if name in LISTS else given[0]
        for name, given in values.items()
        if given and (keep_first or name in (*LISTS, *UNITS) or all(_same(value, given[0]) for value in given))
    }
    if not kept.keys() & {"height_cm", "weight_kg"}:
        kept = {name: value for name, value in kept.items() if name not in UNITS}
    return {name: value[:20] if name in LISTS else value for name, value in kept.items()}


def _same(one: Any, other: Any) -> bool:
    """Measures may be given twice, in two units."""
    return abs(one - other) < 2 if isinstance(one, float) else bool(one == other)


def _possible(found: Facts) -> bool:
    try:
        Profile().changed(**found)
    except InputError:
        return False
    return True


def _stated(sentence: str, *, alone: bool) -> Iterator[tuple[int, Facts]]:
    """Each fact, with the place at which its statement starts."""
    done = 0
    for opening in islice(_OPENING.finditer(sentence), MOST_CUES):
        if opening.start() >= done and not _is_supposed(sentence, opening.start()):
            run = _read_run(sentence, opening.end())
            done = run.reached
            yield from ((opening.start(), found) for found in run.found)
    for pattern, read in whole_clauses():
        for match in islice(pattern.finditer(sentence), MOST_CUES):
            if not _is_supposed(sentence, match.start()):
                yield match.start(), read(match)
    if alone:
        yield from ((run.start, found) for run in bare_runs(sentence) if run.plain for found in run.found)


def _is_supposed(sentence: str, position: int) -> bool:
    # An inch mark opens no quotation.
    return bool(_UNSURE_LEAD.search(re.sub(r'(?<=\d)"|"[^"]*"', "", before(sentence, position))))


def bare_runs(sentence: str) -> Iterator[Run]:
    """Runs with no subject, such as "34M, 180 cm" or "Allergy: peanuts". A lone "100 kg" or "50m" could be anything."""
    done = 0
    for start in _BARE_START.finditer(sentence):
        if start.end() <= done > 0:
            continue
        run = _read_run(sentence, start.end())
        done, words, rest = run.reached, sentence[start.end() : run.end], sentence[run.end : run.end + 10]
        names = {name for stated in run.found for name in stated} - set(UNITS)
        labelled = re.match(r"[a-z ]+:|allergic to ", words)
        unit_or_sex = re.fullmatch(r"\d+ ?[mf]", words) and not rest.startswith(" here")
        if (len(names) > 1 or labelled) and not (unit_or_sex and words.endswith("m")):
            closed = re.match(r" ?(?:$|[^\w ?]|(?:here|i|im|and|but|so|what|how)\b)", rest)
            run.plain = bool(closed and not unit_or_sex and (labelled or names & {"age", "height_cm"}))
            yield run


def _read_run(sentence: str, position: int) -> Run:
    run, having, limit = Run(position, end=position), False, position + 400
    while position < min(len(sentence), limit):
        fact = _fact_at(sentence, position, run, having) if sentence[position].isalnum() else None
        if fact:
            run.found.append(fact[0])
            position = run.end = fact[1]
        elif glue := _GLUE.match(sentence, position):
            having = bool(glue["have"]) or (having and not glue["be"])
            position = glue.end()
        else:
            break
    run.reached = position
    return run


def _fact_at(sentence: str, position: int, run: Run, having: bool) -> tuple[Facts, int] | None:
    """The fact that starts here, and its end. After "I have" it is about health: "a 5 year old" is somebody else."""
    if heading := allergy_heading().match(sentence, position):
        listed = read_list(sentence[heading.end() : heading.end() + 300])
        return ({"allergies": listed.sure}, heading.end() + listed.length) if listed.sure else None
    for form in health_forms() if having else (*health_forms(), *body_forms(), *short_forms()):
        if not (match := form.pattern.match(sentence, position)):
            continue
        end = match.end()
        followed = _MAY_FOLLOW.match(sentence, end) or _starts_a_fact(sentence, end + 1)
        if (form.complete or followed) and _fits(match, form, run):
            return form.read(match), end
    return None


def _starts_a_fact(sentence: str, position: int) -> bool:
    forms = (*health_forms(), *body_forms(), *short_forms()[:1])
    return any(each.match(sentence, position) for each in (allergy_heading(), *(form.pattern for form in forms)))


def _fits(match: re.Match[str], form: Form, run: Run) -> bool:
    """A bare number, letter, "boy" or "girl" is an age or a sex only at the start, or next to the other of the two."""
    if form not in short_forms():
        return True
    last = run.found[-1] if run.found else {}
    if "age" in form.read(match):
        if re.search(r"\b(?:height|weigh\w*)\W*(?:is |of )?$", before(match.string, match.start())):
            return False
        beside_sex = "sex" in last or re.match(rf"\W{{1,2}}(?:{SEX})\b", match.string[match.end() :])
        return not last or bool(beside_sex and int(match[0]) < 60)
    return not last or "age" in last or (len(match[0]) == 1 and match.string[match.start() - 1] == "/")
