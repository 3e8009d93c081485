"""What the coach knows about a person. Everything is optional, and measures are metric whatever `units` says."""

import re
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from coach.kit.basics import InputError, in_plain_words
from coach.plugins.wellness.records.balance import Balance
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.memories import Memory, from_notes, oldest_first
from coach.plugins.wellness.records.units import CM_PER_INCH, IMPERIAL, LOAD, in_stones, size_of

HEALTH_LISTS = ("allergies", "injuries", "conditions")
LISTS = (*HEALTH_LISTS, "cleared", "barriers", "likes")
UNITS = ("units", "body_unit", "load_unit")
"""The facts that say only how measures are shown."""
KEYED = ("goals", "memories")
"""The lists whose items have several fields, and a `key`."""


# Ways to say that a list is empty: "none", "n/a", "-", "no known allergies".
_NOTHING = re.compile(
    r"(?:none|nil|nope|nothing|n/?a|nka|nkda|no)(?: known| that i know of| at all)?\W*|\W+"
    r"|no (?:known |food )*(?:allerg(?:y|ies)|injur(?:y|ies)|conditions?)\W*"
)
_WANTED = {
    "country": "write its two-letter code, such as US, GB or IN",
    "height_cm": "it must be between 90 and 250 cm (3 ft to 8 ft 2 in)",
    "weight_kg": "it must be between 20 and 400 kg (45 to 880 lb)",
    "age": "it must be a whole number of years, from 5 to 120",
    "kcal_target": "it must be a whole number of kcal a day, from 400 to 8,000",
    "protein_target_g": "it must be a whole number of grams a day, from 10 to 400",
}


def _check_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError("it must be a name such as Europe/London") from None


Activity = Literal["sedentary", "light", "moderate", "active", "very_active"]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Items = Annotated[
    tuple[Annotated[Line, StringConstraints(min_length=1, to_lower=True)], ...],
    Field(max_length=40),
    AfterValidator(lambda items: tuple(item for item in items if not _NOTHING.fullmatch(item))),
]
_QUALIFIERS = frozenset(("left", "right", "lower", "upper", "bad", "sore", "injured", "injury", "pain", "my", "a"))


def _says_more(injury: str, than: str) -> bool:
    """Whether it is the same injury, named more exactly, as "left knee" is beside "knee"."""
    longer, shorter = set(injury.split()), set(than.split())
    return shorter < longer and longer - shorter <= _QUALIFIERS


def _each_once(injuries: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(injury for injury in injuries if not any(_says_more(other, than=injury) for other in injuries))


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    age: int | None = Field(default=None, ge=5, le=120, title="Age")
    under_18: bool = Field(default=False, title="Under 18")
    """For a young person whose age is not known."""
    sex: Literal["female", "male", "other"] | None = Field(default=None, title="Sex")
    height_cm: float | None = Field(default=None, ge=90, le=250, title="Height")
    weight_kg: float | None = Field(default=None, ge=20, le=400, title="Weight")
    """The latest weigh-in or, until there is one, the weight that they first stated."""
    activity: Activity | None = Field(default=None, title="Activity level")
    goal: Line | None = Field(default=None, title="Goal")
    goals: Annotated[tuple[Goal, ...], Field(max_length=12)] = Field(default=(), title="Dated goals")
    kcal_target: int | None = Field(default=None, ge=400, le=8_000, title="Own calorie target")
    protein_target_g: int | None = Field(default=None, ge=10, le=400, title="Own protein target")
    accepted_kcal: int | None = Field(default=None, ge=400, le=15_000, title="Expenditure behind the target")
    """The estimate that they accepted in a check-in. Their target starts from it, in place of the formula's figure."""
    balance: Balance | None = Field(default=None, exclude=True)
    """What their journal says that they burn. It is read with the profile, and never stored."""
    diet: Line | None = Field(default=None, title="Diet")
    barriers: Items = Field(default=(), title="What gets in the way")
    likes: Items = Field(default=(), title="Likes and dislikes")
    time_available: Line | None = Field(default=None, title="Time available")
    allergies: Items = Field(default=(), title="Allergies")
    injuries: Annotated[Items, AfterValidator(_each_once)] = Field(default=(), title="Injuries")
    cleared: Items = Field(default=(), title="Cleared by a professional")
    """Exercises, each with the injured joints that it was cleared for, as in "squats (knee)"."""
    conditions: Items = Field(default=(), title="Conditions")
    pregnant: bool = Field(default=False, title="Pregnant")
    breastfeeding: bool = Field(default=False, title="Breastfeeding")
    hide_calories: bool = Field(default=False, title="Hide calories")
    """And weight charts and weight-loss targets. Set by the person, or by code after signs of an eating disorder."""
    equipment: Line | None = Field(default=None, title="Equipment")
    units: Literal["metric", "imperial"] | None = Field(default=None, title="Units")
    body_unit: Literal["kg", "lb", "st"] | None = Field(default=None, title="Body in")
    load_unit: Literal["kg", "lb"] | None = Field(default=None, title="Lifts in")
    """These two come before `units`."""
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)] | None = Field(
        default=None, title="Country"
    )
    time_zone: Annotated[str, AfterValidator(_check_zone)] | None = Field(default=None, title="Time zone")
    memories: Annotated[tuple[Memory, ...], AfterValidator(oldest_first)] = Field(default=(), title="Memories")

    lifts: Annotated[tuple[tuple[str, str], ...], Field(max_length=1_000)] = Field(default=(), title="Names of lifts")
    """The names that they have merged or parted. Only `lifts.py` reads these."""

    @model_validator(mode="before")
    @classmethod
    def _with_released_notes(cls, values: dict[str, Any]) -> dict[str, Any]:
        if "notes" not in values:
            return values
        rest = {name: value for name, value in values.items() if name != "notes"}
        return rest | {"memories": [*from_notes(values["notes"]), *values.get("memories", ())]}

    def known(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def changed(self, **values: Any) -> "Profile":
        """A copy with these values. An impossible one raises InputError."""
        try:
            return Profile.model_validate(self.known() | {"balance": self.balance} | values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            raise InputError(f"{title(name)}: {_WANTED.get(name) or in_plain_words(problem)}.") from None

    def learn(self, facts: dict[str, Any]) -> "Profile":
        """Like `changed`, but lists are added to, so that no allergy is lost by mentioning another."""
        added: dict[str, Any] = {
            name: list(dict.fromkeys([*getattr(self, name), *(item.strip().lower() for item in facts[name])]))
            for name in LISTS
            if name in facts
        }
        if "goals" in facts:
            goals = {each.key: each for each in (*self.goals, *Profile().changed(goals=facts["goals"]).goals)}
            added["goals"] = list(goals.values())
        return self.changed(**({"under_18": False} if "age" in facts else {}) | facts | added)

    def common(self, other: "Profile") -> "Profile":
        """The facts that both hold."""
        return self.without(self.without(other))

    def without(self, other: "Profile") -> "Profile":
        """The facts that `other` does not hold."""
        values = {name: value for name, value in self if value != getattr(other, name)}
        for name in (*LISTS, *KEYED):
            values[name] = [item for item in getattr(self, name) if item not in getattr(other, name)]
        values["injuries"] = [
            injury for injury in values["injuries"] if not any(_says_more(held, than=injury) for held in other.injuries)
        ]
        return Profile(**values)

    @property
    def is_minor(self) -> bool:
        return self.under_18 or (self.age is not None and self.age < 18)

    def lines(self) -> list[str]:
        shown = self.changed(lifts=(), memories=())
        if self.hide_calories:
            shown = shown.changed(weight_kg=None, kcal_target=None, accepted_kcal=None, goals=self.goals_shown)
        remembered = [f"Memory{f' of {memory.date}' if memory.date else ''}: {memory.text}" for memory in self.memories]
        return [*map(shown.line, shown.known()), *remembered]

    @property
    def goals_shown(self) -> list[Goal]:
        return [goal for goal in self.goals if not (self.hide_calories and goal.is_about_size)]

    def line(self, name: str) -> str:
        """One fact for people and models to read, in the person's units."""
        value = getattr(self, name)
        if name == "height_cm" and value:
            feet, inches = divmod(round(value / CM_PER_INCH), 12)
            value = f"{feet} ft {inches} in" if self.units == "imperial" else f"{value:.0f} cm"
        elif name == "weight_kg" and value:
            value = self.mass(value)
        elif name == "goals":
            value = "; ".join(self.goal_in_words(goal) for goal in value) or "none"
        elif name == "memories":
            return f"Memories: {'; '.join(memory.text for memory in value)}"
        elif name in ("kcal_target", "protein_target_g") and value:
            value = f"{value:,} {'kcal' if name == 'kcal_target' else 'g'} a day"
        elif name == "accepted_kcal" and value:
            value = f"{value:,} kcal a day"
        elif name in LISTS:
            value = ", ".join(value)
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        return f"{title(name)}: {str(value).replace('very_', 'very ')}"

    def mass(self, kg: float) -> str:
        return self.measure(kg, "kg")

    def load(self, kg: float) -> str:
        """What is on the bar. Its plates come in quarters, so it has two decimals."""
        unit, size = self.unit_for(LOAD)
        return f"{round(kg / size, 2 if unit == 'kg' else 1):,g} {unit}"

    def goal_in_words(self, goal: Goal) -> str:
        return f"{goal.title}: {self.measure(goal.target, goal.unit)} by {goal.by.day} {goal.by:%b %Y}"

    def unit_for(self, metric: str) -> tuple[str, float]:
        """The person's unit in place of a metric one, and its size in that. Stones are reckoned in pounds."""
        if self.body_unit == "st":  # Where people weigh in stones, the gym's plates are in kilograms.
            chosen = {"kg": "lb", LOAD: self.load_unit or "kg"}.get(metric)
        else:
            chosen = {"kg": self.body_unit, LOAD: self.load_unit}.get(metric)
        metric = "kg" if metric == LOAD else metric
        unit = chosen or (IMPERIAL.get(metric, metric) if self.units == "imperial" else metric)
        return unit, 1 if unit == metric else size_of(unit, metric)

    def is_in_stones(self, metric: str) -> bool:
        return metric == "kg" and self.body_unit == "st"

    def measure(self, value: float, metric: str) -> str:
        unit, size = self.unit_for(metric)
        return in_stones(value / size) if self.is_in_stones(metric) else f"{round(value / size, 1):,g} {unit}"

    def only_units(self) -> "Profile":
        return Profile(**self.model_dump(include=set(UNITS)))

    @property
    def units_mark(self) -> str:
        """What a form carries, so that it is read in the units in which it was drawn: see `units_of`."""
        return f"{self.units or 'metric'},{self.body_unit or ''},{self.load_unit or ''}"


def title(name: str) -> str:
    field = Profile.model_fields.get(name)
    return field.title if field and field.title else name


def protective(profile: Profile) -> dict[str, Any]:
    """The facts that make the checks stricter, and so are safe to go by before they are confirmed."""
    young = ["age"] if profile.age and profile.age < 18 else []
    names = {*HEALTH_LISTS, "pregnant", "breastfeeding", "under_18", *young}
    return {name: value for name, value in profile.known().items() if name in names}


def hard_to_believe(profile: Profile, facts: dict[str, Any]) -> list[str]:
    """The names of the facts that are more likely a misreading, a slip or about somebody else than true."""
    new = profile.learn(facts)
    bmi = new.weight_kg / (new.height_cm / 100) ** 2 if new.weight_kg and new.height_cm else None
    odd_build = bmi is not None and not 12 <= bmi <= 80
    doubts = {
        "age": new.age and (not 0 <= new.age - profile.age <= 1 if profile.age else new.age < 12),
        "under_18": new.under_18 and profile.age and not profile.is_minor,
        "sex": profile.sex and new.sex != profile.sex,
        "height_cm": odd_build or (profile.height_cm and abs((new.height_cm or 0) - profile.height_cm) > 3),
        "weight_kg": odd_build or (profile.weight_kg and abs((new.weight_kg or 0) / profile.weight_kg - 1) > 0.1),
    }
    return [
        name
        for name, doubt in doubts.items()
        if doubt and name in facts and getattr(new, name) != getattr(profile, name)
    ]


def units_of(mark: str | None) -> Profile:
    """A profile that holds only the units in which a form was drawn."""
    chosen = dict(zip(UNITS, (mark or "").split(","), strict=False))
    return Profile(units="metric").changed(**{name: unit for name, unit in chosen.items() if unit})
