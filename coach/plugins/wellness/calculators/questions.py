"""Reads what a message calls for: which calculators, with which inputs, and whether something is to be saved."""

import re
from dataclasses import dataclass
from typing import Any

from coach.plugins.wellness.language.forms import body_forms
from coach.plugins.wellness.language.sentences import ME, OTHERS, SOMEBODY_ELSE, before, plain_sentences, subject
from coach.plugins.wellness.language.statements import facts
from coach.plugins.wellness.records.profile import UNITS, Profile
from coach.plugins.wellness.records.units import KM_PER_MILE

# Every gap and number is bounded, so that a long message takes linear time.
NUMBER = r"(?<![\d.])(\d{1,3}(?:\.\d{1,2})?)"
MASS = r"(kgs?|kilos?|lbs?|pounds?)\b"
FOOD = r"\b(eat|eating|diet|food|meals?|nutrition|calories?|kcal|macros?)\b"
LOSE = (
    r"\b(los(e|ing)|drop|shed|burn)\b[^.?!]{0,20}(weight|\bfat|kg|kilo|lb|pound|stone)"
    r"|(weight|fat).loss|\bdeficit|slim down"
)
GOALS = {
    "maintain": r"\bmaintain\b(?! (my )?(muscle|strength))|\bmaintenance",
    "lose": LOSE,
    "muscle": r"\b(build|gain|put|add|grow)\w{0,4} [^.?!]{0,15}muscle|\bbulk(ing| up)|muscle (gain|growth)",
    "gain": r"\b(gain|put on) (some )?weight",
}
UNWANTED = (
    r"(\b(not|dont|never|without|avoid|avoiding|stop|afraid of|scared of|worried about|no need to)|n't)"
    r"( (really|want|wanna|wish|trying|looking|need|like|to)){0,4} (gain|los[ei]|put(ting)? on|bulk|drop)\w*"
    r"( (any|some|more|the|too much))?( (weight|fat|muscle|up))?"
)
ASKS = (
    r"\b(how (many|much|late|fast|to|do|can|should)|what|whats|when (should|do|can)|calculate|work out|estimate|predict"
    r"|(tell|give|show|help) me|check my|is my|am i|i (want|need) to (lose|gain|know))\b|^(\S+ ){0,4}\S+$"
)
BARE = r"(please )?(calculate|work out|how to lose|how (many|much) \w+ (to|a day|per day|for))\b|(?!what)\w+( \w+)?\W*$"
SUPPOSED_BODY = (
    r"\b(if|when|once|after|suppose|imagine|say) (that )?i('m| am| was| were)?"
    r" (weigh\w*|reach\w*|g[eo]t (down )?to|hit|lost|gained|(lose|gain|drop|put on) \d|\d|(an? )?(taller|shorter"
    r"|older|younger|man|woman|male|female))"
    r"|\bwould (my (bmi|tdee|bmr)|that (make|put))|\bmy (bmi|tdee|bmr) would|\bwhat was my"
)
NOT_THE_BODY = (
    r"\b(want|like|goal|target|aim|los[te]|losing|gain|drop|shed|put on|was|weighed|bench|squat|deadlift|lift"
    r"|press|ran|run|swim)"
    r"\w*[^,;]{0,25}$"
)
# "What are my targets?", "my calorie and protein goals"
BOTH_TARGETS = (
    r"\b(what (are|is)|whats|what's|tell me|show me|give me) my (daily |current )?targets\b"
    r"|\b((calories?|kcals?|energy) (and|&) protein|protein (and|&) (calories?|kcals?|energy)) "
    r"(targets?|goals?|needs?|intake|(should|do) i (eat|need|have|aim))"
)
ENERGY = (
    r"\b(calculate|work out|estimate|what are|what should) my (daily )?(calories|kcals?)\b|"
    r"\b(tdee|bmr|rmr)\b|my (\w+ )?metabolic rate|(calorie|caloric|energy) (needs?|target|goal|intake|deficit)"
    r"|(what|calculate|work out)\b.{0,20}(daily|maintenance) calories|how much should i eat\b(?! before| after)"
    r"|(many|what) (calories|kcals?) (a day |per day )?(should i|do i (need|burn (a|per|each) day)|to |a day|per day)"
)
TOPICS = {
    "protein": r"how (much|many grams of) protein\b(?! is| are| in| does)|protein (target|goal|needs?|intake)"
    r"|am i (getting|eating) enough protein",
    "macros": r"\b(my|what) macros\b|macro (split|targets?)",
    "bmi": r"(what('?s| is| should)? (my|the)|(calculate|work out|check|tell me|give me|know|and)( my)?|^|,) ?(bmi"
    r"|body mass index)\b(?! (is|of|was) \d)|my bmi\W*$|is my bmi"
    r"|am i (overweight|underweight|obese|(at )?a healthy weight)",
    "heart_rate": r"(heart.rate|hr|training) zones|\bmy ((heart.rate|hr) )?zone [1-5]\b"
    r"|(max|maximum|target) (heart.rate|hr\b)"
    r"|\bzone [1-5] (heart.rate|hr|for me)\b|(heart.rate|hr|bpm) (for|is) zone",
    "one_rep_max": r"\b1 ?rm\b|\b(one|1).rep.max|my (bench|squat|deadlift) max",
    "paces": r"\b(running|training|easy|tempo|race|marathon) paces?\b|\bpaces? should i run|predict my \w{1,9} time",
    "bedtime": r"(when|what time) (should|do) i (go to (bed|sleep)|be in bed|sleep)"
    r"|(what|ideal|best).{0,15}bedtime\W*$",
    "caffeine": r"(when|what time|how late)\b[^.?!]{0,50}\b(stop|last|cut|until)\b[^.?!]{0,20}(coffee|caffeine)"
    r"|how late\b[^.?!]{0,30}(coffee|caffeine)|(caffeine|coffee) cut.?off",
}
CLOCK = r"(\d{1,2})(?:[:.](\d\d))?(?!\d) ?(?:([ap])\.?m\b|(?:o'clock )?in the (morning|afternoon|evening))?"
NIGHT_WORK = r"\bshifts?\b|\brota\b|\b(work|working|on|rotating|\d|two|three|four) nights\b"
WOKEN = r"\bkeep (on )?waking|back to sleep|middle of the night|too early"
WISH = r"\b(want|like|hope|hoping|aim|aiming|goal|target|trying|training|can i|could i|how do i)\b[^.?!,]{0,40}$"
_ANOTHER = rf"(?:(?:my|our|a) (?:[\w-]+ ){{0,3}}?(?:{OTHERS})s?|he|she)"
FOR_ANOTHER = (
    rf"\b(?:should|does|can|could|would|help|for) {_ANOTHER}\b(?!'s)"
    rf"|\b(?:his|her|{_ANOTHER}'s) (?:bmi|weight|calorie|protein)"
    rf"|\b{_ANOTHER} (?:wants|needs|has|would like|is trying) to\b"
)
PLAN = r"\b(make|give|create|write|build|save|want|need)\b[^.?!]{0,30}\bplan\b|^plan\b"


@dataclass(frozen=True)
class Inputs:
    """What a calculator may need beyond the profile. Times of day are minutes after midnight."""

    goal: str | None = None
    load: float | None = None
    load_unit: str | None = None
    reps: int | None = None
    km: float | None = None
    minutes: float | None = None
    wake: int | None = None
    bed: int | None = None
    resting_heart_rate: int | None = None
    daily_kcal: float | None = None
    """Their calorie target, which limits the one for protein."""


def plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def read_goal(text: str) -> str | None:
    """A change of weight that the person does not want is no goal. If they name no other, they want to maintain."""
    wanted, unwanted = re.subn(UNWANTED, "|", plain(text))
    return next((goal for goal, rule in GOALS.items() if re.search(rule, wanted)), "maintain" if unwanted else None)


def asks_for_plan(message: str) -> bool:
    return bool(re.search(PLAN, plain(message)))


def read_topics(message: str, inputs: Inputs) -> list[str]:
    """The calculators that a sentence asks for on the writer's own behalf."""
    sentences = plain_sentences(message)
    if any(re.search(FOR_ANOTHER, sentence) for sentence in sentences):
        return []
    # "BMI?" and "What paces?" are the writer's own where they give their figures and name nobody else.
    implied = not any(map(SOMEBODY_ELSE.search, sentences)) and (
        inputs.load or inputs.km or facts(message) or (len(sentences) == 1 and re.match(BARE, sentences[0]))
    )
    topics: list[str] = []
    for number, sentence in enumerate(sentences):
        if re.search(ASKS, sentence) and (implied or ME.search(SOMEBODY_ELSE.sub("", sentence))):
            topics += _topics_in(sentence, " ".join(sentences[max(0, number - 1) : number + 1]), inputs)
    return list(dict.fromkeys(topics))


def _topics_in(sentence: str, with_last: str, inputs: Inputs) -> list[str]:
    food = bool(re.search(FOOD, sentence))
    goal = read_goal(with_last if re.search(r"what (should|can|do) i eat", sentence) else sentence)
    if re.search(BOTH_TARGETS, sentence):
        return ["calories", "protein"]
    implied = {
        "calories": re.search(ENERGY, sentence)
        or (
            goal in ("lose", "gain")
            and re.search(
                r"\b(how (do|can|should|to)|help me|plan|i (want|need) to|what (should|can|do) i)\b", sentence
            )
        ),
        "protein": goal == "muscle" and (food or "protein" in sentence),
        "one_rep_max": inputs.load and re.search(r"\bmax\b", sentence),
        "paces": inputs.km and re.search(r"\bpaces?\b|\bpredict|how fast", sentence),
    }
    return [topic for topic, found in implied.items() if found] + [
        topic for topic, rule in TOPICS.items() if re.search(rule, sentence)
    ]


def read_clock(text: str, evening: bool = False, guess: bool = True) -> int | None:
    """Minutes after midnight. Without `guess`, a time that could be am or pm is none."""
    if not (found := re.match(CLOCK, plain(text))):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if hour > 23 or minute > 59:
        return None
    if half := found[3] or found[4]:
        hour = hour % 12 + (0 if half in ("a", "morning") else 12)
    elif 1 <= hour <= 12 and not found[1].startswith("0"):
        if not guess:
            return None
        hour = (hour + 12) % 24 if evening and hour >= 7 else hour
    return hour * 60 + minute


def read_inputs(text: str, background: str = "") -> Inputs:
    """`background` is what else the person has said: for somebody on shifts, "bed at 8" may well be the morning."""
    values: dict[str, Any] = {"goal": read_goal(text), **_race(text)}
    if lift := re.search(rf"{NUMBER} ?(?:{MASS})? ?(?:for|x|×) ?(\d{{1,2}})\b(?! ?(?:sets|weeks|days|months))", text):
        values |= {"load": float(lift[1]), "load_unit": _unit(lift[2]), "reps": int(lift[3])}
    elif lift := re.search(rf"\b(\d{{1,2}}) reps? (?:of|at|with) {NUMBER} ?(?:{MASS})?", text):
        values |= {"load": float(lift[2]), "load_unit": _unit(lift[3]), "reps": int(lift[1])}
    guess = not re.search(NIGHT_WORK, f"{text} {plain(background)}")
    wake = re.search(r"\b(?:wake|waking|up|alarm)\b[^.?!,\d]{0,20}(?:at|by|for|around|is) (\d.{0,30})", text)
    if wake and not re.search(WOKEN, text):
        values["wake"] = read_clock(wake[1], guess=guess)
    if bed := re.search(r"\b(?:bed|bedtime|sleep) (?:at|by|around|is) (\d.{0,30})", text):
        values["bed"] = read_clock(bed[1], evening=True, guess=guess)
    if pulse := re.search(r"\b(?:resting (?:heart.rate|hr|pulse)|rhr)\D{0,12}(\d{2,3})\b", text):
        values["resting_heart_rate"] = int(pulse[1])
    return Inputs(**values)


def _unit(word: str | None) -> str | None:
    return None if not word else "kg" if word.startswith("k") else "lb"


def _race(text: str) -> dict[str, float]:
    distance = rf"(?:{NUMBER} ?(km?|miles?|mi)\b|\b(half.marathon|half|marathon|mile)\b)"
    time = r"(\d{1,3}(?::\d\d){1,2}|\d{1,3}(?:\.\d)?(?= ?(?:min|h)))(?: ?(h)[a-z]{0,4}(?: (?:and )?(\d\d?))?)?"
    race = re.search(rf"{distance} (?:(?:time|pb|pr|best|run|race) )?(?:in|is|was|of) (?:about )?{time}", text)
    # Paces from a time that is only wished for would be too fast to train at.
    if not race or re.search(WISH, text[: race.start()]):
        return {}
    if race[1]:
        km = float(race[1]) * (1 if race[2].startswith("k") else KM_PER_MILE)
    else:
        km = {"marathon": 42.195, "mile": KM_PER_MILE}.get(race[3], 21.0975)
    parts = [float(part) for part in race[4].split(":")]
    minutes = sum(part / 60**place for place, part in enumerate(parts))
    # "1:55" is hours and minutes where minutes and seconds would beat every record.
    in_hours = race[5] or len(parts) == 3 or (len(parts) == 2 and minutes < km)
    return {"km": km, "minutes": minutes * 60 + int(race[6] or 0) if in_hours else minutes}


def other_measures(message: str, profile: Profile) -> set[str]:
    """The facts of the body for which the message gives, or supposes, something that the profile does not hold."""
    names: set[str] = set()
    for sentence in plain_sentences(message):
        if re.search(SUPPOSED_BODY, sentence):
            return {"age", "sex", "height_cm", "weight_kg"}
        for form in body_forms():
            for match in form.pattern.finditer(sentence):
                lead = before(sentence, match.start())
                if not (lead[-1:].isalnum() or re.search(NOT_THE_BODY, lead) or subject(lead) == "other"):
                    read = form.read(match)
                    names |= {name for name in read if _differs(read[name], getattr(profile, name))}
    return names - {*UNITS, "sex"}


def _differs(given: Any, held: Any) -> bool:
    return held is None or (abs(given - held) > 0.9 if isinstance(given, int | float) else given != held)
