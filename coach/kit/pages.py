"""Tabs, cards, templates and routes. Import it only from what `Plugin.page` loads."""

from coach.web.chats import OwnChat, own_chat
from coach.web.export import page
from coach.web.markup import renderer
from coach.web.plugin_page import Card, Page, cards_of
from coach.web.routes import Form, TheRunner, User, download
from coach.web.serving import run as serve
from coach.web.turn_view import draw_card

__all__ = [
    "Card",
    "Form",
    "OwnChat",
    "Page",
    "TheRunner",
    "User",
    "cards_of",
    "download",
    "draw_card",
    "own_chat",
    "page",
    "renderer",
    "serve",
]
