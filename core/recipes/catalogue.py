"""The recipes by name."""

from collections.abc import Callable
from typing import NamedTuple

from core.exports.document import Document
from core.meeting import Meeting
from core.recipes.email import follow_up_email
from core.recipes.names import RecipeName
from core.recipes.pain_points import pain_points
from core.recipes.risk_audit import risk_audit


class Recipe(NamedTuple):
    label: str
    make: Callable[[Meeting], Document]


RECIPES: dict[RecipeName, Recipe] = {
    "follow-up-email": Recipe("Follow-up email", follow_up_email),
    "pain-points": Recipe("Pain points", pain_points),
    "risk-audit": Recipe("Alignment risk audit", risk_audit),
}
