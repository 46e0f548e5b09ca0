"""For a seed, a campaign of format 1 plays on as it did under its release."""

import json

from tests.fixtures.freeze import FOLDER
from tests.fixtures.played import digest, play


def test_the_stewards_reach_the_same_records_and_journal(tmp_path):
    released = json.loads((FOLDER / "format-1.played.json").read_text("utf-8"))
    played = play(tmp_path)
    assert [name for name, (then, fields) in released.items() if digest(played[name], fields) != then] == []
    lines = json.dumps(played["journal"])
    assert all(f'"{key}"' in lines for key in ("deed.farm", "deed.road", "deed.city", "journal.hex_lost"))
