from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from maps.loading import read_map
from maps.names import name_key, name_problem, typeable_names
from scripts.fuzzing.damage import damaged_upload, outcome

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@seeded
@given(st.integers(min_value=0))
def test_a_damaged_upload_gives_a_map_or_a_refusal(seed):
    outcome(damaged_upload(Random(seed)))


@seeded
@given(st.sampled_from(["a.map", "a.json", "a.zip", ""]), st.binary())
def test_any_bytes_give_a_map_or_a_refusal(name, data):
    outcome({name: data})


@seeded
@given(st.lists(st.text() | st.sampled_from(["1", "Area 1", "Area 1 A", "t2", "Al", "x" * 50])))
def test_any_names_can_be_made_typeable_and_distinct(written):
    names = typeable_names(written, "Area")

    assert [name_problem(name) for name in names] == [None] * len(written)
    assert len({name_key(name) for name in names}) == len(written)


@seeded
@given(st.text("a :/_\x01\u200c\u200d👩🏴\U000e0067\U000e007f", max_size=50))
def test_a_name_that_is_cut_or_mended_keeps_no_loose_part_of_an_emoji(written):
    assert name_problem(*typeable_names([written], "Area")) is None


@seeded
@given(st.text(st.characters(categories=["L"]), min_size=1))
def test_a_name_in_any_script_loads(name):
    text = f"[Continents]\nA=1\n[Territories]\n{name}x,1,1,A,B 1\nB 1,9,9,A,{name}x"

    assert len(read_map({"a.map": text.encode()}).board.names) == 2
