from annotations.models.judgments import Decision, Event, Label
from annotations.models.pairs import Answer, Pair
from annotations.models.people import Invitation, Membership, Project, Role, User
from annotations.models.texts import Text

__all__ = [
    "Answer",
    "Decision",
    "Event",
    "Invitation",
    "Label",
    "Membership",
    "Pair",
    "Project",
    "Role",
    "Text",
    "User",
]
