"""Each calculator's working: its figures, and the words that show them with their inputs and formula."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from coach.plugins.wellness.calculators import formulas as calc
from coach.plugins.wellness.calculators.expenditure import by_formula, estimate, resting
from coach.plugins.wellness.calculators.questions import Inputs
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.units import KCAL_PER_KG, KG_PER_LB, KM_PER_MILE, LOAD

Figures = dict[str, float | list[float] | str]
_BODY = ("age", "sex", "height_cm", "weight_kg")
_OWN, _NOT_CALCULATED = "your own target, under Profile", "none, since your own target replaces it"


@dataclass(frozen=True)
class Working:
    figures: Figures
    lines: list[str]
    inputs: list[str]
    formula: str
    refused: bool = False


@dataclass(frozen=True)
class Calculator:
    title: str
    field: str
    """The member whose subject it is."""
    needs: tuple[str, ...]
    """The fields of the profile or the inputs without which `work` cannot run."""
    work: Callable[[Profile, Inputs], Working]


def _span(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(f"{value:,g}" for value in values))


def _round(values: list[float], digits: int = 0) -> list[float]:
    return [round(value, digits) for value in values]


def _facts(profile: Profile, *names: str) -> list[str]:
    return [profile.line(name).lower().replace(":", "") for name in names if getattr(profile, name)]


def _energy(profile: Profile, inputs: Inputs) -> Working:
    at_rest, spent = _round(resting(profile)), estimate(profile)
    daily, is_learned = _round([spent.low, spent.high]), spent.origin == "records"
    maintenance = spent.words if is_learned else f"{_span(daily)} kcal a day"
    lines = [f"Resting energy: {_span(at_rest)} kcal a day", f"To maintain weight: {maintenance}"]
    if spent.question:
        lines.append(spent.question)
    if not (profile.activity or is_learned):
        lines.append("Your activity level is unknown, so the range runs from sedentary to very active")
    constant = " or ".join(f"{value:+}" for value in calc.SEX_CONSTANTS[profile.sex or "other"])
    factor = f"{calc.ACTIVITY[profile.activity]}, ±10%" if profile.activity else "1.2 to 1.9"
    moved = f", weighed against your intake and weight trend at {KCAL_PER_KG:,} kcal a kg" if is_learned else ""
    return Working(
        {"resting_kcal": at_rest if len(at_rest) > 1 else at_rest[0], "daily_kcal": daily},
        lines,
        _facts(profile, *_BODY, "activity"),
        f"Mifflin-St Jeor (10 × kg + 6.25 × cm - 5 × age {constant}) × {factor}{moved}",
    )


def _own_calories(profile: Profile, inputs: Inputs) -> Working:
    assert profile.kcal_target
    holds = all(getattr(profile, name) for name in _BODY) and not (
        profile.is_minor or profile.pregnant or profile.breastfeeding
    )
    base = _energy(profile, inputs) if holds else Working({}, [], [], "")
    return Working(
        base.figures | {"target_kcal": [profile.kcal_target]},
        [f"Your own target: {profile.kcal_target:,} kcal a day", *base.lines],
        [*base.inputs, _OWN],
        base.formula or _NOT_CALCULATED,
    )


def _starting_point(profile: Profile) -> list[str]:
    """Says what the target starts from, where the card's other lines do not."""
    if profile.accepted_kcal:
        return [f"This target starts from the {profile.accepted_kcal:,} kcal a day that you accepted in a check-in"]
    if estimate(profile).origin == "records":
        return ["This target starts from the formula, until you accept a new one in a weekly check-in"]
    return [] if profile.activity else ["This target takes you as lightly active, until you say otherwise"]


def _calories(profile: Profile, inputs: Inputs) -> Working:
    if profile.kcal_target:
        return _own_calories(profile, inputs)
    assert profile.weight_kg and profile.sex
    base, need = _energy(profile, inputs), profile.accepted_kcal or by_formula(profile)

    def aiming_at(kcal: float, words: str, more: Sequence[str] = (), rule: str = "") -> Working:
        goal = round(kcal, -1)
        lines = [*base.lines, words.format(f"{goal:,.0f}"), *more, *_starting_point(profile)]
        return Working(base.figures | {"target_kcal": [goal, goal]}, lines, base.inputs, base.formula + rule)

    if inputs.goal in (None, "maintain"):
        return aiming_at(need, "Daily target, to stay as you are: about {} kcal")
    if inputs.goal != "lose":
        return aiming_at(need + calc.SURPLUS_KCAL, "To gain slowly: about {} kcal a day", rule="; plus 300 kcal")
    floor, cut = calc.FLOOR_KCAL[profile.sex], calc.deficit(need, profile.weight_kg, profile.sex)
    if not cut:
        note = "Your needs are too low to cut safely, so ask a doctor or dietitian before eating less"
        return replace(base, lines=[*base.lines, note], refused=True)
    rate = calc.weekly_loss(cut)
    losing = aiming_at(
        need - cut,
        f"To lose weight: about {{}} kcal a day, and never under {floor:,}",
        [f"Rate: up to about {profile.mass(rate)} a week at first, slowing with time"],
        f"; less up to {calc.DEFICIT_KCAL} kcal",
    )
    return replace(losing, figures=losing.figures | {"floor_kcal": floor, "kg_per_week": round(rate, 2)})


def _daily_protein(profile: Profile, inputs: Inputs) -> int:
    by_weight = 1.6 * calc.protein_weight(profile.weight_kg or 0, profile.height_cm)
    return profile.protein_target_g or round(min(by_weight, 0.35 * (inputs.daily_kcal or math.inf) / 4))


def _protein(profile: Profile, inputs: Inputs) -> Working:
    if own := profile.protein_target_g:
        return Working(
            {"protein_g": [own], "target_g": own}, [f"Your own target: {own} g a day"], [_OWN], _NOT_CALCULATED
        )
    assert profile.weight_kg
    kg = calc.protein_weight(profile.weight_kg, profile.height_cm)
    least, training = round(0.8 * kg), _round([1.4 * kg, 2 * kg])
    daily = _daily_protein(profile, inputs)
    cap = f", counted on {profile.mass(kg)} (the weight at a BMI of 30)" if kg < profile.weight_kg else ""
    return Working(
        {"minimum_protein_g": least, "protein_g": training, "target_g": daily},
        [
            f"Your daily target: {daily} g of protein",
            f"The range with regular training: {_span(training)} g a day",
            f"The least for health: {least} g a day",
        ],
        _facts(profile, "weight_kg", "height_cm"),
        f"1.6 g per kg (at most 35% of energy), within 1.4 to 2.0 (ISSN), and 0.8 g per kg (RDA){cap}",
    )


def _macros(profile: Profile, inputs: Inputs) -> Working:
    base = _calories(profile, inputs)
    kcal = base.figures.get("target_kcal") or base.figures["daily_kcal"]
    assert isinstance(kcal, list)
    protein = _daily_protein(profile, inputs)
    rule = "your own target" if profile.protein_target_g else "1.6 g per kg (at most 35% of energy)"
    fat, carbs = (_round(list(part)) for part in zip(*(calc.macros(day, protein) for day in kcal), strict=True))
    return replace(
        base,
        figures=base.figures | {"protein_g": protein, "fat_g": fat, "carbohydrate_g": carbs},
        lines=[*base.lines, f"Protein: {protein} g", f"Fat: {_span(fat)} g", f"Carbohydrate: {_span(carbs)} g"],
        formula=f"{base.formula}; protein {rule}, fat 30%, carbohydrate the rest",
    )


def _bmi(profile: Profile, inputs: Inputs) -> Working:
    assert profile.weight_kg and profile.height_cm
    exact = calc.bmi(profile.weight_kg, profile.height_cm)
    category, value = calc.bmi_category(exact), round(exact, 1)
    if calc.bmi_category(value) != category:
        value = math.floor(exact * 10) / 10
    lines = [f"BMI: {value} ({category} range)", "It is a rough screen that cannot tell muscle from fat"]
    return Working({"bmi": value, "category": category}, lines, _facts(profile, "height_cm", "weight_kg"), "kg ÷ m²")


def _heart_rate(profile: Profile, inputs: Inputs) -> Working:
    assert profile.age
    top, rest = calc.max_heart_rate(profile.age), inputs.resting_heart_rate or 0
    zones = {n: _round([calc.heart_rate((n + edge) / 10, top, rest) for edge in (4, 5)]) for n in range(1, 6)}
    lines = [f"Maximum: about {round(top)} bpm", *(f"Zone {n}: {_span(zone)} bpm" for n, zone in zones.items())]
    return Working(
        {"max_bpm": round(top), **{f"zone_{n}": zone for n, zone in zones.items()}},
        [*lines, "These do not hold with a heart condition or medicine such as beta blockers"],
        _facts(profile, "age") + ([f"resting heart rate {rest} bpm"] if rest else []),
        f"Tanaka (208 - 0.7 × age); zones at 50 to 100% of {'the reserve (Karvonen)' if rest else 'the maximum'}",
    )


def _one_rep_max(profile: Profile, inputs: Inputs) -> Working:
    assert inputs.load and inputs.reps
    unit = inputs.load_unit or profile.unit_for(LOAD)[0]
    best = calc.one_rep_max(inputs.load, inputs.reps)
    loads = [f"{share}% of it: {round(best * share / 100)} {unit}" for share in (85, 75, 65)]
    return Working(
        {"one_rep_max": round(best), "unit": unit, "kg": round(best * (KG_PER_LB if unit == "lb" else 1), 1)},
        [f"Estimated maximum: {round(best)} {unit}", *loads],
        [f"{inputs.load:g} {unit} × {inputs.reps}"],
        "Epley, load × (1 + repetitions ÷ 30); a single counts as it is",
    )


def _duration(minutes: float) -> str:
    whole, seconds = divmod(round(minutes * 60), 60)
    return f"{whole // 60}:{whole % 60:02}:{seconds:02}" if whole >= 60 else f"{whole}:{seconds:02}"


def _paces(profile: Profile, inputs: Inputs) -> Working:
    assert inputs.km and inputs.minutes
    km, minutes = inputs.km, inputs.minutes
    unit, length = ("mile", KM_PER_MILE) if profile.units == "imperial" else ("km", 1.0)
    tempo = calc.hour_pace(km, minutes) * length
    shown = {
        "Your race pace": f"{_duration(minutes / km * length)} per {unit}",
        "Easy pace": f"{_duration(tempo * 1.15)} to {_duration(tempo * 1.3)} per {unit}",
        "Tempo pace": f"{_duration(tempo)} per {unit}",
    }
    for name, goal in {"5K": 5, "10K": 10, "half marathon": 21.0975, "marathon": 42.195}.items():
        shown[f"Predicted {name}"] = _duration(calc.race_minutes(km, minutes, goal))
    return Working(
        {name.lower().replace(" ", "_"): value for name, value in shown.items()},
        [f"{name}: {value}" for name, value in shown.items()],
        [f"{km / length:.1f} {unit} race in {_duration(minutes)}"],
        "Riegel, time × (distance ratio)^1.06, if trained for it; tempo is one-hour race pace, easy 15 to 30% slower",
    )


def _clock(minute: int) -> str:
    return f"{(minute // 60 - 1) % 12 + 1}:{minute % 60:02} {'am' if minute < 720 else 'pm'}"


def _bedtime(profile: Profile, inputs: Inputs) -> Working:
    assert inputs.wake is not None
    least, most = calc.sleep_hours(profile.age)
    window = " to ".join(_clock(calc.hours_before(inputs.wake, hours + 0.25)) for hours in (most, least))
    return Working(
        {"bedtime": window, "sleep_hours": [least, most]},
        [f"Go to bed: {window}", "If you often lie awake, go only once you are sleepy, and keep the waking time"],
        [f"up at {_clock(inputs.wake)}", *_facts(profile, "age")],
        f"wake time less {least} to {most} hours of sleep and 15 minutes to drop off",
    )


def _caffeine(profile: Profile, inputs: Inputs) -> Working:
    bed, used = inputs.bed, []
    if bed is None:
        assert inputs.wake is not None
        bed = calc.hours_before(inputs.wake, sum(calc.sleep_hours(profile.age)) / 2 + 0.25)
        used = [f"up at {_clock(inputs.wake)}"]
    last = _clock(calc.hours_before(bed, calc.CAFFEINE_HOURS))
    formula = f"bedtime less {calc.CAFFEINE_HOURS} hours, for one cup of coffee"
    return Working({"last_caffeine": last}, [f"Last caffeine: {last}"], [*used, f"bed at {_clock(bed)}"], formula)


CALCULATORS = {
    "energy": Calculator("Energy needs", "nutrition", _BODY, _energy),
    "calories": Calculator("Daily calories", "nutrition", _BODY, _calories),
    "protein": Calculator("Protein target", "nutrition", ("weight_kg",), _protein),
    "macros": Calculator("Daily macros", "nutrition", _BODY, _macros),
    "bmi": Calculator("Body mass index", "nutrition", ("height_cm", "weight_kg"), _bmi),
    "heart_rate": Calculator("Heart-rate zones", "fitness", ("age",), _heart_rate),
    "one_rep_max": Calculator("One-rep max", "fitness", ("load", "reps"), _one_rep_max),
    "paces": Calculator("Running paces", "fitness", ("km", "minutes"), _paces),
    "bedtime": Calculator("Bedtime", "sleep", ("wake",), _bedtime),
    "caffeine": Calculator("Caffeine cut-off", "sleep", ("wake",), _caffeine),
}
