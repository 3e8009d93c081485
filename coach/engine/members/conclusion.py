"""The closing speaker's step: a structured conclusion with a report to keep, or a plain answer to a follow-up."""

from typing import Literal

from pydantic import BaseModel, Field

from coach.engine.context.turn import Conversation, Remark, Turn
from coach.engine.members import memory, small_model, specialist
from coach.engine.members.replies import context_for, publish_any_length
from coach.engine.routing import speaking_order
from coach.engine.teams.team import Member
from coach.errors import ModelFailure
from coach.models.prompt import Prompt, clip, paragraphs
from coach.store.files import File
from coach.text import inert


class Headings(BaseModel):
    """These five headings, in the person's language."""

    recommendation: str = Field(description='"Recommendation"')
    reasons: str = Field(description='"Why"')
    steps: str = Field(description='"Steps"')
    risks: str = Field(description='"Risks and open objections"')
    confidence: str = Field(description='"How sure"')


class Conclusion(BaseModel):
    headings: Headings
    recommendation: str = Field(description="One or two sentences.")
    reasons: list[str] = Field(description="Each with its source's number, like [2], where one supports it.")
    steps: list[str] = Field(description="In order, without numbers.")
    risks: list[str] = Field(description="Risks, and objections that are still open.")
    confidence: Literal["low", "medium", "high"]
    confidence_reason: str = Field(description="How sure you are and why, as one sentence.")

    def to_markdown(self) -> str:
        sections = (
            (self.headings.recommendation, self.recommendation),
            (self.headings.reasons, "\n".join(f"- {reason}" for reason in self.reasons)),
            (self.headings.steps, "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))),
            (self.headings.risks, "\n".join(f"- {risk}" for risk in self.risks)),
            (self.headings.confidence, f"{_METER[self.confidence]} {self.confidence_reason}"),
        )
        return paragraphs(*(f"### {heading}\n\n{body}" for heading, body in sections if body))


_METER = {"low": "●○○", "medium": "●●○", "high": "●●●"}
_ALONE = (
    "The debate has been concluded, and there is no new one. Answer their latest message yourself, from what was "
    "concluded and said. Give just what it asks for, in the form, length and language that it asks for, and no new "
    "conclusion. Write only that, in Markdown, with no tags and without your name."
)


async def conclude(turn: Turn, talk: Conversation, closer: Member, ending: str) -> str:
    """Always gives a reply: where the model cannot, code says so and points to what there is."""
    if turn.abilities.follows_instructions:
        turn.emit("notice", ending + _longer_mode(talk))
        text = await _weigh_up(turn, talk, closer, ending)
    else:
        role = "Weigh up what was said, and give one recommendation with its main risk."
        text = await small_model.speak(turn, talk, closer, "", role=role, conclusion=True)
    text = text or await publish_any_length(turn, closer, _without_a_model(talk), conclusion=True, by="code")
    written = await turn.in_thread(_report, turn, talk, text, ending)
    report = File("report.md", "text/markdown", written.encode())
    await turn.store.files.add(turn.chat, turn.id, report)
    turn.emit("file", "The conclusion, the debate and the sources, as Markdown.", **report.about)
    return text


async def answer_alone(turn: Turn, talk: Conversation, closer: Member) -> str:
    """For a follow-up that needs no debate. The history has only conclusions, so the latest remarks are added."""
    debates = ([remark for remark in remarks if remark.speaker in talk.team.speakers] for _, remarks in talk.earlier)
    latest = next(filter(None, reversed(list(debates))), [])
    said = clip(talk.quoted(latest), turn.settings.history_tokens)
    known = await context_for(turn, talk, closer)
    prompt = Prompt(
        system=paragraphs(f"You are {closer.label}. {closer.prompt}", _ALONE, memory.recalled(turn), known),
        history=talk.history(turn.settings.history_tokens),
        ask=paragraphs(said and f"What the members said last:\n{said}", talk.question),
    )
    return await specialist.reply(turn, closer, prompt)


async def _weigh_up(turn: Turn, talk: Conversation, closer: Member, ending: str) -> str:
    prompt = Prompt(
        system=paragraphs(f"You are {closer.label}. {closer.prompt}", await context_for(turn, talk, closer)),
        history=talk.history(turn.settings.history_tokens),
        ask=paragraphs(
            talk.resumption(),
            talk.question,
            talk.quoted(talk.remarks),
            f"{ending} Conclude from what there is, as JSON, in the person's language.",
        ),
    )
    try:
        if not (form := await turn.caller.structured(turn.model_of(closer), prompt, Conclusion)):
            raise ModelFailure("The model gave no usable conclusion, so press Retry or try another model.")
        return await publish_any_length(turn, closer, form.to_markdown(), conclusion=True, confidence=form.confidence)
    except ModelFailure as failure:
        turn.emit("error", str(failure), kind=failure.kind)
        return ""


def _longer_mode(talk: Conversation) -> str:
    """Where the rounds ran out, a pointer to a mode that has more."""
    modes = talk.team.modes.items() if speaking_order.rounds_left(talk) == 0 else ()
    longer = (name for name, mode in modes if (mode.max_rounds or 0) > (talk.team.max_rounds or 0))
    return next((f" {name.capitalize()} mode allows more." for name in longer), "")


def _without_a_model(talk: Conversation) -> str:
    latest = {remark.speaker: remark.text for remark in talk.debate if remark.text}
    positions = (f"### {talk.team.label_of(id_)}\n\n{latest[id_]}" for id_ in talk.team.must_speak if id_ in latest)
    return paragraphs("No conclusion could be written, so nothing here has been weighed up.", *positions)


def _report(turn: Turn, talk: Conversation, conclusion: str, ending: str) -> str:
    def told(remark: Remark) -> str:
        asked = f"*{turn.team.label_of(turn.team.closer or '')} asked:* {remark.task}" if remark.task else ""
        heading = f"### {turn.team.label_of(remark.speaker)}{' (unfinished)' if remark.unfinished else ''}"
        return paragraphs(heading, asked, remark.text or "*Could not answer.*")

    parts = []
    for number, (message, remarks) in enumerate([*talk.resumed, (talk.question, talk.remarks)]):
        if number:
            parts.append(f"### You\n\n{message}")
        parts += [told(remark) for remark in remarks if remark.speaker in turn.team.speakers]
    debate = paragraphs(*parts)
    first, *follow_ups = (" ".join(text.split()) for text in (*(asked for asked, _ in talk.earlier), talk.question))
    sections = filter(None, (plugin.materials.report_section for plugin in turn.plugins))
    return inert(
        paragraphs(
            f"# {first}",
            *(f"Then: {asked}" for asked in follow_ups),
            f"## Conclusion\n\n{conclusion}",
            f"## The debate\n\n{ending}\n\n{debate}",
            *(section(turn, conclusion + debate) for section in sections),
            turn.team.footnote,
        )
    )
