"""Turns a profile and a question into figures to show, or says what is missing or why there are none."""

import re
from dataclasses import dataclass, replace

from coach.plugins.wellness.calculators import formulas as calc
from coach.plugins.wellness.calculators import questions
from coach.plugins.wellness.calculators.cards import CALCULATORS, Figures
from coach.plugins.wellness.calculators.expenditure import Estimate, estimate
from coach.plugins.wellness.calculators.questions import Inputs
from coach.plugins.wellness.records.profile import Profile

KIDNEY = r"\b(kidney(?! stone)|renal|ckd|esrd|pkd|dialysis|nephr|glomerul)"
EATING = (
    "I'll leave these numbers aside, as they can make a hard time with food harder, and a doctor can support you. "
    "Calories are hidden at the moment: the setting is under Profile."
)
_OWN_TARGETS = {
    "calories": ("kcal_target",),
    "protein": ("protein_target_g",),
    "macros": ("kcal_target", "protein_target_g"),
}

_LEAST_CHANGE_KCAL = 50
_AIMS = {"lose": "to lose weight", "gain": "to gain weight", "muscle": "to build muscle"}
WANTED = {
    "height_cm": "height",
    "weight_kg": "weight",
    "load": "load lifted",
    "reps": f"repetitions (1 to {calc.MAX_REPS})",
    "km": "recent race distance (1.5 km to a marathon)",
    "minutes": "race time",
    "wake": "wake time (with am or pm)",
}


@dataclass(frozen=True)
class Target:
    topic: str
    field: str
    text: str
    figures: Figures
    missing: tuple[str, ...] = ()
    refused: bool = False
    formula: str = ""
    """The last paragraph of the text."""


def restrictions(profile: Profile) -> dict[str, str]:
    """The targets that this person must not be given, each with its reason."""
    kg, cm = profile.weight_kg, profile.height_cm
    reasons = (
        (profile.hide_calories, "your wellbeing around food matters more than a number, and a doctor can support you"),
        (profile.is_minor, "your body is still growing, and a doctor can help with any worry about weight"),
        (profile.pregnant, "you and your baby need steady energy in pregnancy, and your midwife can guide you"),
        (profile.breastfeeding, "breastfeeding takes extra energy, and your doctor can help you find a gentle pace"),
        (kg and cm and calc.bmi(kg, cm) < 18.5, "your weight is already low for your height, which a doctor can check"),
    )
    found = {}
    if reason := next((reason for applies, reason in reasons if applies), None):
        found["weight_loss"] = f"I won't set a weight-loss target, because {reason}."
    if any(re.search(KIDNEY, condition) for condition in profile.conditions):
        found["sports_protein"] = (
            "With kidney disease, your kidney team is best placed to set how much protein you eat."
        )
    return found


def own_target_warning(profile: Profile) -> str:
    """Why the app does not go by the person's own calorie target, if it does not."""
    floor = calc.OWN_FLOOR_KCAL_WITHOUT_LOSS if "weight_loss" in restrictions(profile) else calc.OWN_FLOOR_KCAL
    if profile.hide_calories or not profile.kcal_target or profile.kcal_target >= floor:
        return ""
    return (
        f"Your own calorie target is under {floor:,} kcal a day, which for you is safe only in a clinician's care. "
        "The app does not count down from it."
    )


def aim_of(profile: Profile) -> str | None:
    """Whether they want to lose, gain or maintain. A dated goal for their weight comes before their own words."""
    in_words = (questions.read_goal(profile.goal) or "maintain") if profile.goal else None
    goal = next((goal for goal in profile.goals if goal.measure == "weight"), None)
    if not (goal and profile.weight_kg):
        return in_words
    if goal.downwards:
        return "lose" if profile.weight_kg > goal.target else "maintain"
    return "gain" if profile.weight_kg < goal.target else "maintain"


def calorie_target(profile: Profile) -> int | None:
    """The kcal a day that every screen counts down from: the person's own target, or the calculator's."""
    kcal = target("calories", profile, Inputs()).figures.get("target_kcal")
    return round(kcal[0]) if isinstance(kcal, list) else None


def protein_target(profile: Profile) -> int | None:
    """Grams a day: the person's own target, or the calculator's."""
    grams = target("protein", profile, Inputs()).figures.get("target_g")
    return profile.protein_target_g or (grams if isinstance(grams, int) else None)


def expenditure(profile: Profile) -> Estimate | None:
    """The kcal a day that keep their weight as it is. None for somebody who is given no such figure."""
    return estimate(profile) if target("energy", profile, Inputs()).figures else None


def new_target(profile: Profile) -> int | None:
    """The daily kcal that their records call for, if that is worth offering in place of the present target."""
    spent = expenditure(profile)
    if not (spent and spent.origin == "records" and profile.sex) or spent.question or profile.kcal_target:
        return None
    present, new = calorie_target(profile), calorie_target(profile.changed(accepted_kcal=spent.kcal))
    if not (present and new) or abs(new - present) < _LEAST_CHANGE_KCAL:
        return None
    may_fall = new >= calc.FLOOR_KCAL[profile.sex] and "weight_loss" not in restrictions(profile)
    return new if new > present or may_fall else None


def expenditure_for_brief(profile: Profile) -> str:
    """What a coach is told of the estimate, or nothing."""
    spent = expenditure(profile)
    if not spent:
        return ""
    told = f"Expenditure, as the app tells them: {spent.words}."
    if spent.question:
        return f"{told} Advise no lower target, and ask what the app asks: {spent.question}"
    offered = new_target(profile)
    return f"{told} The weekly check-in offers a target of {offered:,} kcal, for them to accept." if offered else told


def targets_in_words(profile: Profile) -> list[str]:
    kcal, grams, lines = calorie_target(profile), protein_target(profile), []
    if kcal:
        aim = _AIMS.get(aim_of(profile) or "", "to stay as you are")
        assumed = "" if profile.activity else ", if you are lightly active"
        basis = ", from your records" if profile.accepted_kcal else assumed
        lines.append(f"Energy: {kcal:,} kcal a day ({'your own' if kcal == profile.kcal_target else aim + basis})")
    if grams:
        lines.append(f"Protein: {grams} g a day{' (your own)' if profile.protein_target_g else ''}")
    return lines


def targets(question: str, profile: Profile, earlier: str = "") -> list[Target]:
    """The figures that a message plainly asks for about the person as they are: none, for most."""
    inputs = questions.read_inputs(questions.plain(question), f"{earlier} {profile.line('memories')}")
    supposed = questions.other_measures(question, profile)
    topics = [
        topic for topic in questions.read_topics(question, inputs) if supposed.isdisjoint(CALCULATORS[topic].needs)
    ]
    return [target(topic, profile, inputs) for topic in topics]


def target(topic: str, profile: Profile, inputs: Inputs, also: Profile | None = None) -> Target:
    """One calculator's answer. `also` is another account of the same person, whose restrictions hold too."""
    calculator = CALCULATORS[topic]
    title, field = calculator.title, calculator.field
    also = also or profile
    limits = restrictions(also) | restrictions(profile)
    inputs = _usable(replace(inputs, goal=inputs.goal or aim_of(profile)))
    if topic in ("protein", "macros"):
        inputs = replace(inputs, daily_kcal=calorie_target(profile))
    if own_target_warning(profile):
        profile = profile.changed(kcal_target=None)
    # The limits are those of the formulas, so they do not hold for a target that the person brings.
    own = topic in _OWN_TARGETS and all(getattr(profile, name) for name in _OWN_TARGETS[topic])
    for account in (profile, also):
        if own and not account.hide_calories:
            continue
        if reason := _refusal(topic, account, inputs, limits):
            return Target(topic, field, f"**{title}**\n\n{reason}", {}, refused=True)
    given = profile.known() | vars(inputs)
    needs = () if own or (topic == "caffeine" and inputs.bed is not None) else calculator.needs
    wanted = WANTED | ({"wake": "bedtime or wake time (with am or pm)"} if topic == "caffeine" else {})
    if missing := tuple(wanted.get(name, name) for name in needs if given.get(name) is None):
        names = " and ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        return Target(
            topic, field, f"To work out your {title[0].lower()}{title[1:]}, tell me your {names}.", {}, missing
        )
    done = calculator.work(profile, inputs)
    listed = "\n".join(f"- {line}" for line in done.lines)
    formula = f"Formula: {done.formula}"
    text = f"**{title}**\n\n{listed}\n\nInputs: {'; '.join(done.inputs)}\n\n{formula}"
    return Target(topic, field, text, done.figures, refused=done.refused, formula=formula)


def _refusal(topic: str, profile: Profile, inputs: Inputs, limits: dict[str, str]) -> str | None:
    energy, protein = topic in ("energy", "calories", "macros"), topic in ("protein", "macros")
    if profile.hide_calories and (energy or topic == "bmi"):
        return EATING
    if topic in ("calories", "macros") and inputs.goal == "lose" and "weight_loss" in limits:
        return limits["weight_loss"]
    if protein and "sports_protein" in limits:
        return limits["sports_protein"]
    if profile.is_minor and (energy or protein or topic in ("bmi", "heart_rate", "one_rep_max")):
        return "This formula is made for adults, so while you are growing a doctor or coach is a better guide."
    if profile.pregnant and (energy or protein or topic in ("bmi", "heart_rate", "one_rep_max")):
        return "This formula does not hold in pregnancy, so your midwife or doctor is a better guide."
    if profile.breastfeeding and energy:
        return (
            "This formula leaves out the energy that breastfeeding takes, so a doctor or dietitian is a better guide."
        )
    return None


def _usable(inputs: Inputs) -> Inputs:
    """Drops values outside a formula's range, so that they are asked for again."""
    km = inputs.km or 0
    ranges = {"load": (1, 1200), "reps": (1, calc.MAX_REPS), "km": (1.5, 42.3), "resting_heart_rate": (30, 110)}
    for name, (low, high) in (ranges | {"minutes": (2 * km, 20 * km)}).items():
        if not low <= (getattr(inputs, name) or -1) <= high:
            inputs = Inputs(**vars(inputs) | {name: None})
    return inputs
