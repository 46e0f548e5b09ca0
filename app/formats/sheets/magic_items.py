"""The GM's magic items, from a sheet."""

import re
from collections.abc import Sequence

from app.formats.sheets.columns import Column
from app.formats.sheets.reading import Proposal, SheetKind, SheetTemplate
from app.formats.sheets.rows import SheetRow, Vocabulary, whole_number
from rules.core.folding import fold
from rules.core.messages import Phrase, Text, msg
from rules.core.refusals import ImpossibleError, require_between
from rules.core.state import State
from rules.core.systems import plays
from rules.kingdom.magic_items import MOST_MAGIC_ITEMS, ListedItem, ListMagicItems, magic_items_by_name
from rules.kingdom.records import MagicItem
from rules.kingdom.ruleset import figures

_COINS = re.compile(r"(?<=\d)\s*(gp|g|gold|gold pieces|зм|з\.\s?м|з|зол|золот\w+)\.?$", re.IGNORECASE)


def _gold(row: SheetRow) -> int:
    """As price lists write it: 2,500 gp."""
    with row.checking("price"):
        if text := row.cell("price", needed=True):
            return require_between(whole_number(_COINS.sub("", text[:60]), thousands=","), 0)
    return 0


def _read(state: State, realm: int, rows: Sequence[SheetRow]) -> Proposal:
    if not plays(state, "kingdom"):
        raise ImpossibleError("magic.no_kingdom")
    tiers = Vocabulary({tier.id: (tier.name, tier.id) for tier in figures(state).items})
    listed, items = magic_items_by_name(state), []
    first_rows: dict[str, int] = {}
    for row in rows:
        name = row.name("name", needed=True)
        if name and (first := first_rows.setdefault(fold(name), row.number)) != row.number:
            row.fault("name", msg("magic.twice", row=first))
        old = listed.get(fold(name))
        tier = old.tier if old and not row.has("grade") else row.choice("grade", tiers)
        description = old.description if old and not row.has("description") else row.text("description")
        items.append(ListedItem(name, _gold(row), tier or "", description))
    known = len(first_rows.keys() & listed.keys())
    return Proposal(ListMagicItems(tuple(items)), msg("magic.summary", new=len(items) - known, known=known))


def _template(state: State, realm: int) -> SheetTemplate:
    """It holds the list as it stands, so that it can be changed there and read back."""
    tiers = {tier.id: tier.name for tier in figures(state).items}
    rows: list[dict[str, Phrase | int]] = [
        {"name": item.name, "price": item.gold, "grade": tiers[item.tier], "description": item.description}
        for item in state.all(MagicItem)
    ]
    return SheetTemplate(rows, {"grade": list(tiers.values())})


MAGIC_ITEMS = SheetKind(
    msg("magic.title"),
    msg("magic.sheet_intro"),
    (
        Column("name", msg("dialog.title"), True, (Text("Item", "Предмет"), Text("Title", "Имя")), width=34),
        Column(
            "price",
            msg("magic.price"),
            True,
            (
                Text("Cost", "Стоимость"),
                Text("Gold", "Золото"),
                Text("gp", "зм"),
                "Value",
                msg("income.worth"),
            ),
        ),
        Column("grade", msg("income.grade"), also=(Text("Tier", "Категория"),), hint=msg("magic.grade_hint")),
        Column("description", msg("magic.description"), also=(Text("Effect", "Свойства"),), width=60),
    ),
    _read,
    _template,
    most=MOST_MAGIC_ITEMS,
)
