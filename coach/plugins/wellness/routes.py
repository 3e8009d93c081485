"""What the wellness routes share: whose records they show, and the one way in which a form changes those."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from coach.kit.basics import InputError, act_for
from coach.kit.pages import Form, TheRunner, User
from coach.plugins.wellness.last_changes import keep_change, take_change
from coach.plugins.wellness.receipts import undone_in_words, what_is_left
from coach.plugins.wellness.records.draft import Done, Draft, Missing
from coach.plugins.wellness.records.store import Records

router = APIRouter(prefix="/api/records")


async def _records(runner: TheRunner, user: User, request: Request, response: Response) -> Records:
    """A form says for whom its tab was drawn, and is refused once the sample has come or gone."""
    records = await Records.shown_to(runner.store.database, user)
    mark = "sample" if records.is_sample else "own"
    if request.headers.get("x-coach-drawn-for", mark) != mark:
        change = "loaded" if records.is_sample else "removed"
        raise HTTPException(409, f"The sample was {change} in another tab, so nothing was saved. Reload the page.")
    response.headers["x-coach-drawn-for"] = mark
    return records


TheRecords = Annotated[Records, Depends(_records)]
"""The user's own, or their sample's."""


@dataclass(frozen=True)
class Changer:
    runner: TheRunner
    records: TheRecords

    async def make(self, how: Callable[[Draft], object]) -> Done:
        try:
            return await self.records.change(how)
        except Missing as error:
            raise HTTPException(404, str(error)) from None

    def answer(self, done: Done, said: str, warning: str = "") -> dict[str, Any]:
        """What the page says of the change, with what is left to eat and the offer to undo it."""
        if not done.change:
            return {"said": said}
        undo = {"route": "records/undo", "token": keep_change(self.runner, self.records.owner, done.change)}
        answer = {"said": f"{warning}\n{said} {what_is_left(done)}".strip(), "undo": undo}
        return answer | {"warns": True} if warning else answer


Changes = Annotated[Changer, Depends(Changer)]


@router.post("/undo")
async def undo(form: Form, runner: TheRunner, records: TheRecords, user: User) -> dict[str, Any]:
    kept = take_change(runner, records.owner, form.get("token", ""))
    if not kept:
        raise InputError("That can no longer be undone.")
    with act_for(user, kept.began):
        undone = await records.drafting(lambda draft: undone_in_words(draft.undo(kept.change), draft.profile()))
    return {"said": undone.kept or "Undone."}
