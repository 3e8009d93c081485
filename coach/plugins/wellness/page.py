"""What the wellness plug-in adds to the page."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from coach.kit.pages import Card, Page
from coach.plugins.wellness import routes
from coach.plugins.wellness.food import page as food
from coach.plugins.wellness.goals import page as goals
from coach.plugins.wellness.gym import page as gym
from coach.plugins.wellness.importers import page as imports
from coach.plugins.wellness.journal import page as journal
from coach.plugins.wellness.person import coaches
from coach.plugins.wellness.plan import page as plan
from coach.plugins.wellness.profile import page as profile
from coach.plugins.wellness.progress import page as progress
from coach.plugins.wellness.recipes import page as recipes
from coach.plugins.wellness.safety import page as safety
from coach.plugins.wellness.sample import page as sample
from coach.plugins.wellness.today import page as today

PAGE = Page(
    folder=Path(__file__).parent,
    serves=coaches,
    tabs=("journal", "gym", "plan", "progress", "profile"),
    icons={
        "journal": "M6 3h13v18H6zM4 8h4M4 16h4M11 8h5",
        "gym": "M7 6v12M17 6v12M4 9v6M20 9v6M7 12h10",
        "plan": "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5",
        "progress": "M4 18l5-6 4 3 7-9M15 6h5v5",
        "profile": "M8 8a4 4 0 108 0 4 4 0 00-8 0M5 21a7 6 0 0114 0",
    },
    home="Today",
    quick_add="add",
    routers=[
        part.router
        for part in (
            routes,
            profile,
            safety,
            journal,
            food,
            recipes,
            imports,
            progress,
            goals,
            plan,
            gym,
            today,
            sample,
        )
    ],
    cards={
        "help": Card(partial(safety.render, "help"), never_shared=True),  # Its numbers give away the country.
        "support": Card(never_shared=True),
        "referral": Card(public_as="Advice on whom to ask"),
        "consent": Card(partial(profile.render, "consent_card"), never_shared=True),
        "injury": Card(partial(profile.render, "injury_card")),
        "suggestion": Card(food.draw),
        "receipt": Card(food.draw),
    },
    banner=Markup('<div id="sample"></div>') + profile.render("off_banner"),
    welcome=Markup('<div id="today" aria-busy="true"></div><div id="profile-note"></div>'),
    private_cards="Cards from your profile, journal and plan, such as targets, receipts and warnings",
    has_data_controls=True,
    large_uploads=("/api/import/file", food.FRAMES),
)
