import pytest

from tests.fuzz.maps import SEEDS, attempt


@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_map_is_refused_or_makes_a_sound_campaign(kind, tmp_path):
    assert {attempt(kind, seed, tmp_path) for seed in range(40)} == {"imported", "refused"}
