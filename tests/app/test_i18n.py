"""The catalogues against each other and against the source."""

import ast
import re
import tomllib
from collections import Counter

import pytest

from app.text.translator import LANGUAGES, PLACEHOLDER, Translator, _flatten, catalogue
from resources import ROOT
from rules.core.messages import msg
from tests.support.actions import concrete_actions
from tests.support.words import render

SOURCES = [
    (path.name, ast.parse(path.read_text("utf-8")))
    for package in ("app", "rules")
    for path in sorted((ROOT.parent / package).rglob("*.py"))
]
KEY_TAKERS = {"msg": 0, "ImpossibleError": 0, "UserError": 0, "tell": 0, "against": 1, "not_yet": 1}


def placeholders(line):
    return {name for name, _, _ in PLACEHOLDER.findall(line)}


def test_both_languages_have_the_same_keys_and_placeholders():
    english, russian = (
        {key: placeholders(line) for key, line in catalogue(code).items()} for code in LANGUAGES
    )
    assert english == russian


@pytest.mark.parametrize(("language", "forms"), [("en", 2), ("ru", 3)])
def test_lines_are_well_formed_with_all_their_plural_forms(language, forms):
    for key, line in catalogue(language).items():
        assert line.strip() and not set("{}") & set(PLACEHOLDER.sub("", line)), key
        assert {words.count("|") for _, _, words in PLACEHOLDER.findall(line)} <= {0, forms}, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_files(language):
    tables = (tomllib.loads(path.read_text("utf-8")) for path in (ROOT / "i18n" / language).glob("*.toml"))
    counts = Counter(key for table in tables for key, _ in _flatten(table))
    assert [key for key, count in counts.items() if count > 1] == []


def test_every_key_in_the_source_exists():
    """An f-string must fit some key."""
    lines = catalogue("en")
    found, missing = 0, []
    for name, tree in SOURCES:
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            taker = KEY_TAKERS.get(getattr(call.func, "id", ""))
            for key in call.args[taker : taker + 1] if taker is not None else ():
                for option in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                    parts = option.values if isinstance(option, ast.JoinedStr) else [option]
                    pattern = "".join(
                        re.escape(p.value) if isinstance(p, ast.Constant) else ".*" for p in parts
                    )
                    found += 1
                    if not any(map(re.compile(pattern).fullmatch, lines)):
                        missing.append((name, pattern))
        pieces = {
            id(part) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in node.values
        }
        for node in ast.walk(tree):
            text = node.value if isinstance(node, ast.Constant) and id(node) not in pieces else None
            if isinstance(text, str) and re.fullmatch(r"(journal|refusal|error|deed)\.\w+", text):
                missing += [(name, text)] * (text not in lines)
    assert found > 300 and missing == []


def test_every_message_in_the_source_is_given_its_arguments():
    lines, unfilled = catalogue("en"), []
    for name, tree in SOURCES:
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            taker = KEY_TAKERS.get(getattr(call.func, "id", ""))
            given = {keyword.arg for keyword in call.keywords}
            if taker is not None and None not in given and isinstance(key := call.args[taker], ast.Constant):
                unfilled += [
                    (name, key.value, each) for each in placeholders(lines.get(key.value, "")) - given
                ]
    assert unfilled == []


def test_every_action_has_a_title():
    assert all(render(action.name()) for action in concrete_actions())


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (0, "0 farms", "0 ферм"),
        (1, "1 farm", "1 ферма"),
        (4, "4 farms", "4 фермы"),
        (11, "11 farms", "11 ферм"),
        (21, "21 farms", "21 ферма"),
        (112, "112 farms", "112 ферм"),
        (-1022, "−1,022 farms", "−1\u00a0022 фермы"),
    ],
)
def test_numbers_and_the_words_that_agree_with_them(count, english, russian):
    assert [render(msg("part.farms", n=count), code) for code in LANGUAGES] == [english, russian]


def test_a_user_s_own_text_is_never_read_as_a_template():
    assert Translator("ru").say(msg("part.leader", office="{name}", name="{office}")) == "{name}: {office}"


def test_one_thing_goes_by_one_russian_name():
    synonyms = r"журнал|анархи|боеготов|\bуказ\b|\bранг|\bзнати\b|\bnpc\b|типы местности|вольн\w+ город"
    assert [key for key, line in catalogue("ru").items() if re.search(synonyms, line.lower())] == []
