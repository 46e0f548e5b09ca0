"""Names for new cities: the rule set's own, and after them names made of words that agree in Russian too."""

from collections.abc import Iterator
from itertools import chain, cycle, product

from rules.core.folding import fold
from rules.core.messages import Phrase, Text
from rules.core.state import State
from rules.kingdom.records import City
from rules.kingdom.ruleset import figures

# The English word, and the Russian adjective's masculine, feminine, neuter and plural.
_QUALITIES = [
    (english, [stem + ending for ending in endings.split()])
    for endings, words in {
        "ый ая ое ые": "White:Бел Black:Чёрн Birch:Берёзов Oak:Дубов Pine:Соснов Willow:Ивов Maple:Кленов "
        "Linden:Липов Rowan:Рябинов Aspen:Осинов Copper:Медн Iron:Железн Silver:Серебрян Amber:Янтарн "
        "Clear:Ясн Cold:Холодн Green:Зелён Swan:Лебедин Falcon:Соколин Crane:Журавлин Beaver:Бобров",
        "ий ая ое ие": "Still:Тих Broad:Широк Long:Долг",
        "ий ья ье ьи": "Wolf:Волч Bear:Медвеж Deer:Олен Hare:Заяч",
        "ой ая ое ые": "Gold:Золот",
    }.items()
    for english, stem in (word.split(":") for word in words.split())
]
# The English ending, the Russian noun, and which of the adjective's forms it takes.
_PLACES = [
    (english, russian, form)
    for form, words in enumerate(
        (
            "ford:Брод brook:Ручей hill:Холм bridge:Мост dale:Дол cliff:Яр well:Колодец haven:Затон "
            "stone:Камень mead:Луг court:Двор market:Торг",
            "grove:Роща glade:Поляна wharf:Пристань guard:Застава tower:Башня wick:Слобода ridge:Гряда",
            "field:Поле mere:Озеро mouth:Устье nest:Гнездо bury:Городище",
            "gate:Ворота pool:Пруды springs:Ключи falls:Пороги sands:Пески wood:Чащи mills:Мельницы",
        )
    )
    for english, russian in (word.split(":") for word in words.split())
]
_WHEREABOUTS = [
    ("", ""),
    *(
        (f" {english}", f" {russian}")
        for english, russian in (
            ("on the Hill", "на Горе"),
            ("on the Moor", "на Пустоши"),
            ("on the March", "на Меже"),
            ("by the Wood", "у Леса"),
            ("by the Road", "у Тракта"),
            ("by the Barrow", "у Кургана"),
            ("in the Vale", "в Долине"),
            ("in the Reeds", "в Камышах"),
        )
    ),
]


def _coined() -> Iterator[Text]:
    """The two lists' lengths have no common factor, so going round both at once meets every pair."""
    pairs = zip(range(len(_QUALITIES) * len(_PLACES)), cycle(_QUALITIES), cycle(_PLACES[::-1]))
    for (where_en, where_ru), (_, (quality, forms), (place, noun, form)) in product(_WHEREABOUTS, pairs):
        if quality[-1] != place[0]:  # which would run together, as in Wolfford
            yield Text(f"{quality}{place}{where_en}", f"{forms[form]} {noun}{where_ru}")


def _spellings(name: Phrase) -> set[str]:
    if isinstance(name, Text):
        return {fold(name.en), fold(name.ru)}
    return {fold(name)} if isinstance(name, str) else set()


def unused_city_name(state: State) -> Phrase:
    """One that no city has in either language. With thousands of cities, names come round again."""
    cities, listed = state.all(City), figures(state).cities.names
    taken = {spelling for city in cities for spelling in _spellings(city.name)}
    fresh = (name for name in chain(listed, _coined()) if taken.isdisjoint(_spellings(name)))
    return next(fresh, listed[len(cities) % len(listed)])
