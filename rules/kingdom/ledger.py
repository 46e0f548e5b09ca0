"""Every change of the treasury or of Unrest goes through here, and so reaches the journal."""

from rules.core.amounts import Amount
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.journal import Tone
from rules.core.messages import Phrase, msg
from rules.kingdom.records import Kingdom
from rules.kingdom.sheet import in_anarchy


def change_treasury(
    draft: Draft,
    realm: int,
    change: int,
    why: Phrase,
    hex: Hex | None = None,
    *,
    amount: Amount | None = None,
    tone: Tone = "plain",
) -> None:
    before = draft.get(Kingdom, realm).treasury
    draft.update(Kingdom, realm, treasury=before + change)
    line = msg("journal.treasury", why=why, change=change, before=before, after=before + change)
    draft.log(realm, line, hex, amount=amount, tone="good" if change > 0 else tone)


def pay(draft: Draft, realm: int, price: Amount, what: Phrase, hex: Hex | None = None) -> None:
    if draft.setup:
        draft.log(realm, msg("journal.plain", what=what), hex)
    else:
        change_treasury(draft, realm, -price.value, what, hex, amount=price)


def change_unrest(draft: Draft, realm: int, change: int, why: Phrase, amount: Amount | None = None) -> None:
    """K7: it stops at 0."""
    before = draft.get(Kingdom, realm).unrest
    after = max(before + change, 0)
    if after == before:
        return
    was_anarchy = in_anarchy(draft, realm)
    draft.update(Kingdom, realm, unrest=after)
    line = msg("journal.unrest", why=why, before=before, after=after)
    draft.log(realm, line, amount=amount, tone="bad" if after > before else "good")
    if in_anarchy(draft, realm) != was_anarchy:
        key = "journal.anarchy_ended" if was_anarchy else "journal.anarchy_began"
        draft.log(realm, msg(key), tone="good" if was_anarchy else "bad")


def stir(draft: Draft, realm: int, change: int, why: Phrase) -> None:
    """The Unrest that a voluntary deed brings. Like its price, it is waived in set-up."""
    if not draft.setup:
        change_unrest(draft, realm, change, why)
