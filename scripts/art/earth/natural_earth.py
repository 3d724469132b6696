"""Reads Natural Earth's public-domain outlines, and shares them out among a board's territories."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import shapefile
import shapely
from shapely import Geometry, Polygon, affinity, unary_union

from scripts.art.earth.design import Claim, DesignError

_COUNTRIES = "ne_50m_admin_0_countries"
_COUNTRIES_WITHOUT_LAKES = "ne_50m_admin_0_countries_lakes"
_STATES = "ne_50m_admin_1_states_provinces_lakes"


def _read(folder: Path, file: str, *fields: str) -> Iterator[tuple[set[str], Geometry]]:
    """Each outline, with what those fields call it."""
    path = folder / "cultural" / f"{file}.shp"
    if not path.is_file():
        raise DesignError(f"There is no {path}. docs/pictures.md says where to get it.")
    with shapefile.Reader(path) as reader:
        for entry in reader:
            land = shapely.make_valid(shapely.geometry.shape(entry.shape))
            names = {entry.record[field] for field in fields}
            if "RUS" in names:
                land = unary_union([land, affinity.translate(land, 360)]).buffer(0.01)
                land &= shapely.box(0, 0, 200, 90)
            yield names, land


def claimed_land(folder: Path, claims: Sequence[Claim]) -> dict[str, Geometry]:
    countries = [
        *_read(folder, _COUNTRIES, "ADM0_A3", "SUBREGION"),
        *_read(folder, _STATES, "iso_3166_2"),
    ]
    known = {name for names, _ in countries for name in names}
    claimed: dict[str, Geometry] = {}
    for claim in claims:
        wanted = set(claim.countries.split(","))
        if unknown := wanted - known:
            raise DesignError(f"Natural Earth has no {min(unknown)}, for {claim.territory}.")
        land = unary_union([land for names, land in countries if names & wanted])
        if claim.within:
            land &= Polygon(claim.within)
        for other in filter(land.envelope.intersects, claimed.values()):
            land -= other
        land = unary_union([part for part in shapely.get_parts(land) if part.area > 0.05])
        if land.is_empty:
            raise DesignError(f"Nothing of {claim.countries} is left for {claim.territory}.")
        claimed[claim.territory] = land | claimed.get(claim.territory, Polygon())
    return claimed


def all_land(folder: Path, within: Geometry) -> Geometry:
    countries = _read(folder, _COUNTRIES_WITHOUT_LAKES)
    return unary_union([land & within for _, land in countries])
