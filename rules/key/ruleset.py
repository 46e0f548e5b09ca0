"""The key's figures. The defaults stand on the fields, since older campaigns have no such record."""

from typing import Annotated

from msgspec import Meta

from rules.core.figures import Rule
from rules.core.records import Record

Faces = Annotated[int, Meta(ge=0, le=100), Rule("T14", "companion")]


class KeyRules(Record, frozen=True):
    """T14: how many faces of the die give each result, in this order. The die has just so many."""

    kind = "key_rules"
    difficult: Faces = 3
    feature: Faces = 3
    hunting: Faces = 4
    resource: Faces = 2
    secret: Faces = 2
    nothing: Faces = 6
