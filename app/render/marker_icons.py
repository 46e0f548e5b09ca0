"""The glyph that draws each kind of marker."""

from rules.hexmap.annotations import Icon

GLYPHS: dict[Icon, str] = {
    "village": "home",
    "town": "home-group",
    "castle": "castle",
    "tower": "chess-rook",
    "ruins": "pillar",
    "temple": "church",
    "inn": "glass-mug-variant",
    "port": "anchor",
    "bridge": "bridge",
    "mine": "pickaxe",
    "camp": "tent",
    "cave": "tunnel",
    "lair": "paw",
    "grave": "grave-stone",
    "portal": "creation",
    "tree": "pine-tree",
    "peak": "image-filter-hdr",
    "battle": "sword-cross",
    "treasure": "treasure-chest",
    "danger": "skull",
    "question": "help",
    "flag": "flag",
    "star": "star",
    "dot": "circle-medium",
}
