"""Names for towns and regions. Each is made in both languages, so a seed gives one world in either."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice

import numpy as np

from rules.core.messages import Text
from rules.hexmap.generation.canvas import Canvas

Row = list[str]
_ENDINGS = 4  # of each sort of town or region


def _rows(words: str) -> list[Row]:
    return [row.split() for row in words.split(",")]


# An English word, the Russian adjective in the masculine, and the stem that takes a suffix.
_ROOTS = _rows("""
    Oak Дубовый Дубов, Alder Ольховый Ольхов, Ash Ясеневый Ясенев, Birch Берёзовый Берёзов,
    Pine Сосновый Соснов, Elm Вязовый Вязов, Linden Липовый Липов, Maple Кленовый Кленов,
    Willow Вербный Вербов, Thorn Терновый Тернов, Heather Вересковый Вересков, Reed Камышовый Камышов,
    Raven Вороний Воронов, Wolf Волчий Волков, Fox Лисий Лисов, Bear Медвежий Медведев, Hart Олений Оленев,
    Falcon Соколиный Соколов, Eagle Орлиный Орлов, Crane Журавлиный Журавлев, Swan Лебяжий Лебедев,
    Beaver Бобровый Бобров, Badger Барсучий Барсуков, Owl Совиный Сычев, Boar Кабаний Кабанов,
    Black Чёрный Чернов, White Белый Белов, Grey Серый Серов, Red Красный Краснов, Gold Золотой Золотов,
    Cold Холодный Холодов, Wind Ветреный Ветров, Thunder Громовой Громов, Flint Кремнёвый Кремнев,
    Honey Медовый Медов, Hop Хмелевой Хмелев, Mist Туманный Туманов, Rye Ржаной Ржанов,
    Barley Ячменный Ячменев, Smith Кузнечный Кузнецов
""")
_EPITHETS = _rows("""
    Grey Серый, Black Чёрный, Silent Тихий, Old Старый, Wild Дикий, Cloudy Облачный, Forgotten Забытый,
    Sleeping Спящий, Whispering Шепчущий, Wolf Волчий, Raven Вороний, Giant's Великаний, Dragon Драконий,
    Lonely Одинокий, Bitter Горький, Silver Серебряный, Rusty Ржавый, Singing Поющий, Sullen Угрюмый,
    Blind Слепой, King's Королевский, Moonlit Лунный, Serpent Змеиный, Thunder Громовой, Golden Золотой,
    Pale Бледный, Restless Беспокойный, Hungry Голодный, Amber Янтарный, Ashen Пепельный
""")
# An English ending, where "_" is a space; and a Russian suffix, or a noun and its gender ("p": plural).
_TOWNS = {
    "shore": "haven Гавань:f, _Quay Пристань:f, strand Берег:m, wick ск",
    "mouth": "mouth Устье:n, port Причал:m, _Bay Губа:f, sey ец",
    "river": "ford Брод:m, bridge Мост:m, brook Ручей:m, by ка",
    "lake": "mere Плёс:m, water Заводь:f, pool Омут:m, holme ичи",
    "pass": "_Keep Замок:m, guard Острог:m, _Tower Башня:f, gate Ворота:p",
    "field": "ton о, field Поле:n, stead Двор:m, dale Дол:m",
}
_REGIONS = {
    "plains": "Plain равнина:f, Fields поля:p, Meadows луга:p, Vale долина:f",
    "forest": "Forest лес:m, Wood бор:m, Weald пуща:f, Thickets дебри:p",
    "desert": "Sands пески:p, Desert пустыня:f, Dunes барханы:p, Flats солончаки:p",
    "tundra": "Tundra тундра:f, Barrens пустоши:p, Snows снега:p, Waste глушь:f",
    "swamp": "Fens топи:p, Marsh болото:n, Mire трясина:f, Mosses мшары:p",
    "hills": "Hills холмы:p, Downs увалы:p, Upland нагорье:n, Fells сопки:p",
    "mountains": "Mountains горы:p, Range хребет:m, Peaks пики:p, Ridge кряж:m",
    "lake": "Lake озеро:n, Mere плёс:m, Water воды:p, Deep разлив:m",
    "sea": "Sea море:n",
}
MOST_TOWNS = len(_ROOTS) * _ENDINGS  # so that no two share a name, even if all are of one sort
MOST_REGIONS = len(_EPITHETS) * _ENDINGS


def _agreeing(adjective: str, gender: str) -> str:
    stem = adjective[:-2]
    if stem[-1] in "кхщ":
        endings = "ая", "ее" if stem[-1] == "щ" else "ое", "ие"
    else:
        endings = ("ья", "ье", "ьи") if adjective.endswith("ий") else ("ая", "ое", "ые")
    return adjective if gender == "m" else stem + endings["fnp".index(gender)]


def _with_noun(adjective: str, noun: str) -> str:
    word, gender = noun.split(":")
    return f"{_agreeing(adjective, gender)} {word}"


def _town(root: Row, ending: Row) -> Text:
    (english, adjective, stem), (tail, russian) = root, ending
    return Text(
        english + tail.replace("_", " "), _with_noun(adjective, russian) if ":" in russian else stem + russian
    )


def _region(epithet: Row, noun: Row) -> Text:
    return Text(f"{epithet[0]} {noun[0]}", _with_noun(epithet[1], noun[1]))


class Namer:
    """First words are dealt like cards, so none comes twice until all have come. Endings take turns."""

    def __init__(self, canvas: Canvas) -> None:
        self._taken: set[Text] = set()
        self._roots, self._epithets = _dealt(canvas, "roots", _ROOTS), _dealt(canvas, "epithets", _EPITHETS)
        self._endings = {sort: _dealt(canvas, sort, _rows(words)) for sort, words in _TOWNS.items()}
        self._nouns = {land: _dealt(canvas, land, _rows(words)) for land, words in _REGIONS.items()}

    def _fresh(self, join: Callable[[Row, Row], Text], firsts: Iterator[Row], seconds: Iterator[Row]) -> Text:
        names = (join(first, second) for first in firsts for second in islice(seconds, _ENDINGS))
        self._taken.add(name := next(each for each in names if each not in self._taken))
        return name

    def town(self, sort: str) -> Text:
        return self._fresh(_town, self._roots, self._endings[sort])

    def region(self, land: str) -> Text:
        return self._fresh(_region, self._epithets, self._nouns[land])


def _dealt(canvas: Canvas, purpose: str, rows: list[Row]) -> Iterator[Row]:
    order = np.argsort(canvas.chance(f"names of {purpose}", len(rows)), kind="stable")
    return cycle([rows[place] for place in order])
