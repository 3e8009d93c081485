"""The help card's button."""

from fastapi import APIRouter

from coach.plugins.wellness.safety.response import answer_anyway
from coach.web.chats import OwnChat
from coach.web.markup import renderer
from coach.web.routes import TheRunner

router = APIRouter(prefix="/api")
render = renderer(__file__)


@router.post("/misread")
async def misread(chat: OwnChat, runner: TheRunner) -> dict[str, str]:
    return {"turn": await answer_anyway(runner, chat.user, chat.thread_id)}
