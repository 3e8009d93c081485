"""What the coach knows about a person. Everything is optional, and measures are metric whatever `units` says."""

import re
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from coach.errors import InputError, in_plain_words

KG_PER_LB = 0.45359237
CM_PER_INCH = 2.54
LISTS = ("allergies", "injuries", "conditions")

_NOTHING = re.compile(
    r"(?:none|nil|nope|nothing|n/?a|nka|nkda|no)(?: known| that i know of| at all)?\W*|\W+"
    r"|no (?:known |food )*(?:allerg(?:y|ies)|injur(?:y|ies)|conditions?)\W*"
)
_WANTED = {
    "country": "write its two-letter code, such as US, GB or IN",
    "height_cm": "it must be between 90 and 250 cm (3 ft to 8 ft 2 in)",
    "weight_kg": "it must be between 20 and 400 kg (45 to 880 lb)",
    "age": "it must be a whole number of years, from 5 to 120",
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


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    age: int | None = Field(default=None, ge=5, le=120, title="Age")
    under_18: bool = Field(default=False, title="Under 18")
    """For a young person whose age is not known."""
    sex: Literal["female", "male", "other"] | None = Field(default=None, title="Sex")
    height_cm: float | None = Field(default=None, ge=90, le=250, title="Height")
    weight_kg: float | None = Field(default=None, ge=20, le=400, title="Weight")
    activity: Activity | None = Field(default=None, title="Activity level")
    goal: Line | None = Field(default=None, title="Goal")
    diet: Line | None = Field(default=None, title="Diet")
    allergies: Items = Field(default=(), title="Allergies")
    injuries: Items = Field(default=(), title="Injuries")
    conditions: Items = Field(default=(), title="Conditions")
    pregnant: bool = Field(default=False, title="Pregnant")
    breastfeeding: bool = Field(default=False, title="Breastfeeding")
    hide_calories: bool = Field(default=False, title="Hide calories")
    """And weight charts and weight-loss targets. Set by the person, or by code after signs of an eating disorder."""
    equipment: Line | None = Field(default=None, title="Equipment")
    units: Literal["metric", "imperial"] | None = Field(default=None, title="Units")
    country: Annotated[str, StringConstraints(pattern="^[A-Za-z]{2}$", to_upper=True)] | None = Field(
        default=None, title="Country"
    )
    time_zone: Annotated[str, AfterValidator(_check_zone)] | None = Field(default=None, title="Time zone")
    notes: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] | None = Field(
        default=None, title="Notes"
    )

    def known(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def changed(self, **values: Any) -> "Profile":
        """A copy with these values. An impossible one raises InputError."""
        try:
            return Profile.model_validate(self.known() | values)
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            raise InputError(f"{title(name)}: {_WANTED.get(name) or in_plain_words(problem)}.") from None

    def learn(self, facts: dict[str, Any]) -> "Profile":
        """Like `changed`, but lists are added to, so that no allergy is lost by mentioning another."""
        added = {
            name: list(dict.fromkeys([*getattr(self, name), *(item.strip().lower() for item in facts[name])]))
            for name in LISTS
            if name in facts
        }
        return self.changed(**({"under_18": False} if "age" in facts else {}) | facts | added)

    def common(self, other: "Profile") -> "Profile":
        """The facts that both hold."""
        return self.without(self.without(other))

    def without(self, other: "Profile") -> "Profile":
        """The facts that `other` does not hold."""
        values = {name: value for name, value in self if value != getattr(other, name)}
        values |= {name: [item for item in getattr(self, name) if item not in getattr(other, name)] for name in LISTS}
        notes = [line for line in (self.notes or "").splitlines() if line not in (other.notes or "").splitlines()]
        return Profile(**values | {"notes": "\n".join(notes) or None})

    @property
    def is_minor(self) -> bool:
        return self.under_18 or (self.age is not None and self.age < 18)

    def lines(self) -> list[str]:
        return [self.line(name) for name in self.known()]

    def line(self, name: str) -> str:
        """One fact for people and models to read, in the person's units."""
        value = getattr(self, name)
        if name == "height_cm" and value:
            feet, inches = divmod(round(value / CM_PER_INCH), 12)
            value = f"{feet} ft {inches} in" if self.units == "imperial" else f"{value:.0f} cm"
        elif name == "weight_kg" and value:
            value = self.mass(value)
        elif name in LISTS:
            value = ", ".join(value)
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        return f"{title(name)}: {str(value).replace('very_', 'very ')}"

    def mass(self, kg: float) -> str:
        return f"{round(kg / KG_PER_LB, 1):g} lb" if self.units == "imperial" else f"{round(kg, 1):g} kg"


def title(name: str) -> str:
    field = Profile.model_fields.get(name)
    return field.title if field and field.title else name


def protective(profile: Profile) -> dict[str, Any]:
    """The facts that make the checks stricter, and so are safe to go by before they are confirmed."""
    names = {*LISTS, "pregnant", "breastfeeding", "under_18", *(["age"] if profile.age and profile.age < 18 else [])}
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
