"""Keeping the GM's edit of a post up with a year that goes on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from zlib import crc32


def _paragraphs(text: str) -> Iterator[str]:
    """Each with the blank line before it, if it has one."""
    gap = ""
    for line in map(str.strip, text.splitlines()):
        if line:
            yield gap + line
        gap = "" if line else "\n"


def digests(text: str) -> tuple[int, ...]:
    return tuple(crc32(each.strip().encode("utf-8", "surrogatepass")) for each in _paragraphs(text))


def merged(origin: Sequence[int], edited: str, fresh: str) -> str:
    """The edit, with the paragraphs that the app has added since `origin`, and without those it has dropped.

    So a deed that is hidden afterwards leaves the post, unless the GM has put it in other words.
    """
    own, own_digests, new, new_digests = (
        [*_paragraphs(edited)],
        digests(edited),
        [*_paragraphs(fresh)],
        digests(fresh),
    )
    blocks = SequenceMatcher(None, origin, own_digests, autojunk=False).get_matching_blocks()
    kept = {old + step: at + step for old, at, size in blocks for step in range(size)}
    gone = set(origin) - set(new_digests)
    dropped = {at for at, digest in enumerate(own_digests) if digest in gone}
    added: dict[int, list[str]] = defaultdict(list)
    for change, first, last, start, end in SequenceMatcher(None, origin, new_digests, False).get_opcodes():
        if change != "equal":
            dropped.update(kept[old] for old in range(first, last) if old in kept)
            place = next((kept[old] for old in range(first, len(origin)) if old in kept), len(own))
            added[place] += new[start:end]
    lines = []
    for at in range(len(own) + 1):
        lines += [*added[at], *(() if at in dropped else own[at : at + 1])]
    return "\n".join(lines).strip()
