import zipfile

import pytest

from maps import limits
from maps.catalogue import built_in
from maps.errors import MapError
from maps.loading import encode_map, load_map, read_map
from scripts.fuzzing import samples
from scripts.fuzzing.samples import zipped

WHOLE = encode_map(read_map(samples.domination_files()))


def write(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)


@pytest.mark.parametrize("name", ["middle-earth", "MIDDLE-EARTH", "Middle earth"])
def test_a_built_in_map_is_found_in_any_letter_case(name):
    assert load_map(name) is built_in("middle-earth")


@pytest.mark.parametrize("name", ["atlantis", "", "x" * 6000, "a\0b", "~nobody-at-all/a.map"])
def test_an_unknown_name_is_refused_with_the_choices(name):
    with pytest.raises(MapError, match=r"neither a file nor a built-in map \(classic, "):
        load_map(name)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(MapError, match="cannot be read"):
        load_map(str(tmp_path))


def test_companions_are_found_beside_a_map_in_any_letter_case(tmp_path):
    write(tmp_path, {name.upper(): data for name, data in samples.domination_files().items()})

    assert encode_map(load_map(str(tmp_path / "BAY.MAP"))) == WHOLE


def test_another_maps_picture_in_the_folder_is_left_alone(tmp_path):
    files = samples.domination_files()
    write(tmp_path, {"bay.map": files["bay.map"], "other.png": files["bay_pic.png"]})

    assert load_map(str(tmp_path / "bay.map")).art.picture is None


def test_a_map_cannot_name_a_file_outside_its_folder(tmp_path):
    (tmp_path / "maps").mkdir()
    text = samples.DOMINATION.replace("bay_pic.png", "../bay_pic.png")
    picture = samples.domination_files()["bay_pic.png"]
    write(tmp_path, {"maps/bay.map": text.encode(), "bay_pic.png": picture})

    assert load_map(str(tmp_path / "maps/bay.map")).art.picture is None


def test_uploads_under_other_names_are_recognised():
    names = ["bay.map.txt", "deck.cards", "image0.png", "image1.gif"]
    files = dict(zip(names, samples.domination_files().values(), strict=True))

    assert encode_map(read_map(files)) == WHOLE


def test_a_zip_loads_like_its_files_and_writes_nothing(tmp_path, monkeypatch):
    files = {f"../Bay/{name}": data for name, data in samples.domination_files().items()}
    files |= {"__MACOSX/._bay.map": b"\0", "readme.txt": b"Enjoy", "Bay/": b""}
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    write(tmp_path, {"here/bay.zip": zipped(files)})

    assert encode_map(load_map("bay.zip")) == WHOLE
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["bay.zip", "here"]


def with_stated_size(archive, size):
    at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]


def many_territories(count):
    lines = [f"L{n},{n},0,A,L{(n + 1) % count}" for n in range(count)]
    return "\n".join(["[Continents]", "A=1", "[Territories]", *lines]).encode()


ONE = {"a.map": samples.CONQUEST.encode()}
REFUSED = {
    "the file is empty": lambda: {"a.map": b" \r\n"},
    "there is no .map or .json": lambda: {"a.png": b"x"},
    "2 maps are here": lambda: {"a.zip": zipped({"a.map": b"", "b.map": b""})},
    "the zip is damaged": lambda: {"a.zip": zipped(ONE)[:-30]},
    "a.map in a.zip: the zip is damaged": lambda: {"a.zip": with_stated_size(zipped(ONE), 10)},
    "zip it again with Deflate": lambda: {"a.zip": zipped(ONE, zipfile.ZIP_BZIP2)},
    "too large when unpacked": lambda: {"a.zip": with_stated_size(zipped(ONE), 2**31)},
    "too many files": lambda: {"a.zip": zipped({str(n): b"" for n in range(501)})},
    "the limit is 20 MB": lambda: {"a.map": bytes(limits.MAX_FILE_BYTES + 1)},
    "too large for a text file": lambda: {"a.map": b"; \n" * limits.MAX_TEXT_BYTES},
    "1,001 territories are too many": lambda: {"a.map": many_territories(1001)},
    "at least 2 territories": lambda: {"a.map": many_territories(1)},
}


@pytest.mark.parametrize("refusal", REFUSED)
def test_a_bad_upload_is_refused_with_the_cause(refusal):
    with pytest.raises(MapError, match=refusal):
        read_map(REFUSED[refusal]())


def test_the_largest_map_loads():
    assert len(read_map({"a.map": many_territories(1000)}).board.names) == 1000
