"""The catalogue of figures against the rule records' own fields."""

import pytest

from app.formats.rulesets import default_rule_set
from app.text.translator import LANGUAGES
from rules.campaign.kinds import RULE_KINDS
from rules.core.messages import Text
from rules.house.catalogue import all_chapters, all_figures, figure_at, figures_of
from rules.house.checks import checked
from rules.house.rule_set import PARTS, RuleSet, with_value
from rules.house.shapes import shape_at
from rules.house.wording import figure_rows, figure_value
from rules.kingdom.ruleset import Improvement
from tests.support.words import render

DEFAULTS = RuleSet.of(default_rule_set())


def uncatalogued(place=()):
    if figure_at(place):
        return []
    shape = shape_at(place)
    return (
        [path for name in shape.fields for path in uncatalogued((*place, name))] if shape.fields else [place]
    )


def names_within(shape):
    yield from shape.options.values()
    for column in shape.fields.values():
        yield column.name
        yield from names_within(column.shape)
    for part in shape.parts:
        yield from names_within(part)


def test_no_field_of_any_rule_record_lacks_its_entry():
    assert set(PARTS) == set(RULE_KINDS)
    assert uncatalogued() == []
    assert len(all_figures()) == sum(len(chapter.figures) for chapter in all_chapters())
    assert {figure.noted for figure in all_figures().values() if figure.noted} <= {
        *all_figures(),
        "court.scales",
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_figure_and_column_has_a_name_and_reads_without_ids(language):
    for chapter in all_chapters():
        assert render(chapter.name, language)
        for figure in chapter.figures:
            names = [figure.name, figure.note or "-", *names_within(shape_at(figure.place))]
            values = [figure_value(figure, DEFAULTS), *sum(figure_rows(figure, DEFAULTS), ())]
            assert all(render(name, language) for name in names)
            assert not any("_" in render(value, language) for value in values)


def test_a_rule_s_figures_are_read_from_the_rule_set_at_hand():
    rules = with_value(DEFAULTS, ("kingdom", "land", "farm_prices", "hills"), 7)
    (limits,), (farms, _) = figures_of("K29"), figures_of("K20")
    assert render(figure_value(farms, rules)) == "Plains 2, Hills 7"
    assert (farms.origin_in(DEFAULTS, DEFAULTS), farms.origin_in(rules, DEFAULTS)) == ("original", "house")
    assert limits.origin_in(rules, DEFAULTS) == "companion"


@pytest.mark.parametrize(
    ("chapter", "names"),
    [
        ("sheet", "picks presets base_dc anarchy"),
        ("land", "limits claim_price farm_prices features"),
        ("income", "sales_a_district items tax_divisor"),
        ("standing", "aristocracy influence standing_from standing_step standing_most"),
        ("state", "contentment change high living large_swing prestige turmoil_prestige"),
        ("movements", "strength drift trends answers fading comfortable push push_a_fund tag"),
        ("corruption", "morale_a_level tax_percent tax_cuts decay_from"),
    ],
)
def test_a_figure_stands_where_its_field_says(chapter, names):
    (held,) = ([figure.place[-1] for figure in each.figures] for each in all_chapters() if each.id == chapter)
    assert [name for name in held if name in names.split()] == names.split()


def test_a_figure_with_a_default_on_its_field_can_be_changed_back_to_it():
    mine = Improvement("mine", Text("Mine", "Рудник"))
    standing = with_value(DEFAULTS, ("kingdom", "land", "improvements"), (mine,))
    assert checked(DEFAULTS, standing) == (DEFAULTS, [])
