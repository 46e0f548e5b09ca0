"""The GM's own entries in the chronicle. They are records, so that one can be changed or taken back."""

from typing import Annotated

from msgspec import Meta

from rules.core.audiences import Concealable, Told
from rules.core.hexes import Hex
from rules.core.journal import Entry
from rules.core.messages import msg
from rules.core.records import Count, Numbered
from rules.core.refusals import LONGEST_NOTE

TOPIC = "remark"


class Remark(Concealable, Numbered, frozen=True):
    """It outlives the hex, the realm and the person that it is tied to, as a journal line does."""

    kind = "remark"
    month: Count
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_NOTE)]
    secret: bool = False
    hex: Hex | None = None
    of_realm: Count = 0
    of_person: Count = 0
    told: Told = ()

    def entry(self) -> Entry:
        message = msg("journal.plain", what=self.text)
        return Entry(
            self.month, self.of_realm, message, self.hex, secret=self.secret, topic=TOPIC, people=self.told
        )
