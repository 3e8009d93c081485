"""The first stage: everyone proposes a plan, grades the others', and revises, until one has enough points."""

from functools import cache
from typing import Any

from langgraph.runtime import Runtime
from pydantic import BaseModel, Field, create_model

from coach.engine import Member, Team, Turn
from coach.kit.basics import ModelFailure
from coach.kit.models import Prompt, one_of, paragraphs, quote
from coach.plugins.studio.peers import State, ask_each, prompt_for
from coach.plugins.studio.team import TeamFields

Grades = dict[str, dict[str, int | None]]
"""For each plan's author, each other member's grade. None is an unreadable vote, and is worth nothing."""

_PROPOSE = "Propose a plan, as JSON: who does what, in what order, and why. Fit the work to each profile and its tools."
_REVISE = "Reflect on the critiques of your plan in a sentence or two, then give your revised plan, as JSON."
_GRADE = (
    "Critique each of these plans in a sentence or two, and grade it from 1 to 10, as JSON. Check that each step goes "
    "to somebody with the tools for it. A plan goes ahead at an average of {mark:g}, so give that or more to one that "
    "you would gladly follow."
)


async def propose(state: State, runtime: Runtime[Turn]) -> State:
    """First drafts, or after a vote, revisions. A member whose revision is unreadable keeps the old plan."""
    turn, old = runtime.context, state.get("plans", {})

    def question(member: Member) -> tuple[Prompt, Any]:
        form = _plan_form(tuple(turn.team.members), revised=member.id in old)
        if member.id not in old:
            return prompt_for(turn, member, state, _PROPOSE), form
        critiques = quote("critiques", state["critiques"][member.id].strip(), of=member.id)
        return prompt_for(turn, member, state, *_quoted(old), critiques, _REVISE), form

    turn.emit("step", "Everyone revises their plan" if old else "Everyone proposes a plan")
    forms = await ask_each(turn, turn.team.members.values(), question)
    plans = old | {id_: _as_plan(turn.team, form) for id_, form in forms.items() if form}
    if not plans:
        raise ModelFailure("Nobody gave a readable plan, so press Retry or try a stronger model.")
    return {"plans": plans, "stage": "vote"}


async def vote(state: State, runtime: Runtime[Turn]) -> State:
    turn, plans, number = runtime.context, state["plans"], state.get("round", 0) + 1
    team = turn.team

    def question(member: Member) -> tuple[Prompt, Any]:
        others = {author: plan for author, plan in plans.items() if author != member.id}
        ask = _GRADE.format(mark=team.fields(TeamFields).pass_mark)
        return prompt_for(turn, member, state, *_quoted(others), ask), _vote_form(tuple(others))

    ballots = await ask_each(turn, (member for member in team.members.values() if plans.keys() - {member.id}), question)
    grades, critiques = _count(team, plans, ballots)
    # Ties go to the higher lowest grade, then to the later round, then to the first member.
    ranked = [plan | {"author": author, "rank": [*_score(grades[author]), number]} for author, plan in plans.items()]
    best = max([*ranked, *filter(None, [state.get("best")])], key=lambda plan: plan["rank"])
    needed = team.fields(TeamFields).pass_mark * (len(team.members) - 1)
    agreed = best["rank"][0] >= needed
    over = agreed or number >= (team.max_rounds or 1)

    winner = f"{team.label_of(best['author'])}'s plan"
    if agreed:
        outcome = f"{winner} is agreed, with {best['rank'][0]} points."
    elif over:
        points, _, when = best["rank"]
        outcome = f"Not agreed: at the limit of rounds, {winner} of round {when} goes ahead with {points} points."
    else:
        outcome = "No plan has enough points yet."
    turn.emit(
        "card",
        paragraphs(f"**Vote {number}** · {needed:g} points needed", _table(team, grades), outcome),
        kind="votes",
        round=number,
        grades=grades,
        agreed=agreed,
        folds=[
            {
                "title": f"{team.label_of(author)}'s plan and its critiques",
                "text": paragraphs(plan["reflection"], plan["text"], critiques[author]),
            }
            for author, plan in plans.items()
        ],
    )
    if not over:
        return {"round": number, "best": best, "critiques": critiques, "stage": "propose"}
    await turn.store.chats.note(turn.chat, brief=state["brief"], plan=best)
    return {"best": best, "actor": best["first"], "task": "Begin with your part of the plan.", "stage": "build"}


def _count(team: Team, plans: dict[str, Any], ballots: dict[str, Any]) -> tuple[Grades, dict[str, str]]:
    grades: Grades = {author: {} for author in plans}
    critiques = dict.fromkeys(plans, "")
    for author in plans:
        for voter in (id_ for id_ in team.members if id_ != author):
            reviews = [review for review in getattr(ballots.get(voter), "reviews", ()) if review.plan_by == author]
            readable = len(reviews) == 1 and 1 <= reviews[0].grade <= 10
            grades[author][voter] = reviews[0].grade if readable else None
            said = f"({reviews[0].grade}): {reviews[0].critique}" if readable else "gave no readable vote."
            critiques[author] += f"- **{team.label_of(voter)}** {said}\n"
    return grades, critiques


def _score(grades: dict[str, int | None]) -> tuple[int, int]:
    points = [grade or 0 for grade in grades.values()]
    return sum(points), min(points)


def _table(team: Team, grades: Grades) -> str:
    rows = [["Plan by", *map(team.label_of, team.members), "Total"], ["-"] * (len(team.members) + 2)]
    for author, given in grades.items():
        cells = ["–" if voter == author else str(given[voter] or "unreadable") for voter in team.members]
        rows.append([team.members[author].title, *cells, f"**{_score(given)[0]}**"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _quoted(plans: dict[str, Any]) -> list[str]:
    return [quote("plan", plan["text"], by=author) for author, plan in plans.items()]


def _as_plan(team: Team, form: Any) -> dict[str, Any]:
    steps = "\n".join(
        f"{number}. {team.label_of(step.member)}: {step.work}" for number, step in enumerate(form.steps, 1)
    )
    return {
        "text": paragraphs(steps, form.why),
        "first": form.steps[0].member,
        "reflection": getattr(form, "reflection", ""),
    }


@cache
def _plan_form(members: tuple[str, ...], *, revised: bool) -> type[BaseModel]:
    step: Any = create_model("Step", member=(one_of(*members), ...), work=(str, ...))
    reflection: dict[str, Any] = {"reflection": (str, ...)} if revised else {}
    return create_model("Plan", **reflection, steps=(list[step], Field(min_length=1)), why=(str, ...))


@cache
def _vote_form(authors: tuple[str, ...]) -> type[BaseModel]:
    review: Any = create_model("Review", plan_by=(one_of(*authors), ...), critique=(str, ...), grade=(int, ...))
    return create_model("Vote", reviews=(list[review], Field(description="One for each plan.")))
