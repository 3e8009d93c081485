"""Whom the router picks for labelled messages. No member is asked to reply."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from coach.api import Coach
from coach.engine import FINISH, Conversation, Team
from coach.engine.context.turn import Remark
from coach.engine.routing.matcher import likely_first, match
from coach.engine.routing.other_languages import match_by_meaning
from coach.engine.supervisor import decide
from coach.engine.teams.team import Name, Text
from coach.errors import ModelFailure
from coach.evals.cases import DATA, Case, read_cases, spread
from coach.evals.report import Report, Row, Share
from coach.evals.run import Progress, bare_turn, matcher_of, run_cases, scratch_coach, team_of
from coach.models.embeddings import Embed
from coach.models.languages import is_foreign
from coach.models.multilingual import load_multilingual
from coach.settings import Settings
from coach.shipped import DEFAULT_TEAM

CASES = DATA / "routing.jsonl"


def _on_the_team(name: str, info: ValidationInfo) -> str:
    if info.context and name not in info.context:
        raise ValueError(f"there is no member '{name}'. The members are: {', '.join(info.context)}")
    return name


MemberId = Annotated[Name, AfterValidator(_on_the_team)]


class Earlier(Case):
    message: Text
    speaker: MemberId
    reply: Text


class RoutingCase(Case):
    message: Text
    expected: Annotated[
        list[MemberId], Field(min_length=1), BeforeValidator(lambda ids: [ids] if isinstance(ids, str) else ids)
    ]
    kind: Text = "no kind"
    earlier: tuple[Earlier, ...] = ()

    def as_conversation(self, team: Team) -> Conversation:
        earlier = [(each.message, [Remark(each.speaker, each.reply)]) for each in self.earlier]
        return Conversation(team, earlier, self.message, [])


async def evaluate(
    settings: Settings, path: Path | None, limit: int | None, progress: Progress, *, matcher: bool = False
) -> Report:
    async with scratch_coach(settings) as coach:
        team = team_of(coach, DEFAULT_TEAM).in_mode(None)
        cases = spread(read_cases(path or CASES, RoutingCase, team.speakers), limit)
        if matcher := matcher or not (await coach.models.get(coach.models.router)).abilities.follows_instructions:
            embed, model = matcher_of(settings)
            pick = partial(_by_matcher, team, embed)
        else:
            model, pick = coach.models.router, partial(_by_model, coach, team)
            embed = await coach.models.embed(needed=True)
        run = await run_cases(cases, pick, lambda case: case.message, progress)
    about = {"model": model, "cases": f"{len(cases)}, {path or 'built in and model-labelled'}"}
    tables = _tables(team, run.results)
    if embed and run.results:
        tables |= _head_start(team, embed, run.results, "expected" if matcher else "picked")
    return Report("routing", about, tables, run.results, run.failures, run.stopped)


async def _by_matcher(team: Team, embed: Embed | None, case: RoutingCase) -> Row:
    last_speaker = case.as_conversation(team).last_speaker
    if embed and is_foreign(case.message):
        matches = match_by_meaning(team, case.message, last_speaker, load_multilingual())
    else:
        matches = match(team, case.message, last_speaker, embed)
    named = team.addressed_in(case.message)
    return _result(case, [named] if named else [match.member for match in matches] or [team.host or team.speakers[0]])


async def _by_model(coach: Coach, team: Team, case: RoutingCase) -> Row:
    """The supervisor's own loop, with a note standing for each reply."""
    turn, events = await bare_turn(coach, team, case.message)
    talk, last = case.as_conversation(team), False
    while True:
        decision = await decide(turn, talk, said_last=last)
        if errors := [event for event in events if event.type == "error"]:
            raise ModelFailure(errors[0].text, errors[0].error["kind"])
        if turn.router_trouble:
            # The matcher's pick must not be counted as the model's.
            raise ModelFailure("The model gave no usable decision.")
        if decision.next_agent == FINISH or decision.extra.get("risk", "none") != "none":
            return _result(case, talk.called) | {"calls": turn.caller.calls, "tokens": turn.caller.tokens}
        remark = Remark(decision.next_agent, f"(A full reply, left out here, to this task: {decision.task})")
        talk, last = replace(talk, remarks=[*talk.remarks, remark]), decision.last


def _result(case: RoutingCase, picked: list[str]) -> Row:
    right = set(picked) == set(case.expected)
    after = case.earlier[-1].speaker if case.earlier else None
    return {
        "message": case.message,
        "after": after,
        "kind": case.kind,
        "expected": case.expected,
        "picked": picked,
        "right": right,
    }


def _head_start(team: Team, embed: Embed, results: list[Row], chosen: str) -> dict[str, list[Row]]:
    """A guess is right if that member is the first of those `chosen`. Each wrong one costs a call."""
    guesses = [
        team.addressed_in(row["message"]) or likely_first(team, row["message"], row["after"], embed) for row in results
    ]
    right = [[guess] == row[chosen][:1] for guess, row in zip(guesses, results, strict=True) if guess]
    row = {
        "guessed": Share.among([*map(bool, guesses)]),
        "right": Share.among(right),
        "extra calls": right.count(False),
    }
    return {f"Head start, against the member who is {chosen} first": [row]}


def _tables(team: Team, results: list[Row]) -> dict[str, list[Row]]:
    kinds = [(kind, [r for r in results if r["kind"] == kind]) for kind in dict.fromkeys(r["kind"] for r in results)]
    return {
        "Accuracy: exactly the expected members": [
            {"kind": kind, "accuracy": Share.among([row["right"] for row in rows])}
            for kind, rows in [("all", results), *kinds]
        ],
        "By member": [
            {
                "member": id_,
                "picked when expected": Share.among([id_ in r["picked"] for r in results if id_ in r["expected"]]),
                "expected when picked": Share.among([id_ in r["expected"] for r in results if id_ in r["picked"]]),
            }
            for id_ in team.speakers
            if any(id_ in row["expected"] + row["picked"] for row in results)
        ],
        "Misses": [
            {name: row[name] for name in ("kind", "expected", "picked", "message")}
            for row in results
            if not row["right"]
        ],
    }
