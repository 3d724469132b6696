"""The United States. The smallest states are joined, and the two largest split."""

from maps.art import RegionArt
from scripts.art.earth.design import Claim, Design, Mainland, Mass, Rules, Wrap, box

# Indiana is not IN, which orders read as the word "in".
# fmt: off
RULES = Rules("United States", {
    "Pacific": (3, {
        "Alaska": "AK", "Hawaii": "HI", "Washington": "WA, Seattle", "Oregon": "OR",
        "North California": "Northern California, N California, NorCal, NCA, San Francisco",
        "South California": "Southern California, S California, SoCal, SCA, Los Angeles",
    }),
    "Rockies": (4, {
        "Idaho": "ID", "Montana": "MT", "Wyoming": "WY", "Nevada": "NV", "Utah": "UT",
        "Colorado": "CO",
    }),
    "Southwest": (3, {
        "Arizona": "AZ", "New Mexico": "NM", "West Texas": "Western Texas, W Texas, WTX",
        "East Texas": "Eastern Texas, E Texas, ETX", "Oklahoma": "OK",
    }),
    "Great Plains": (5, {
        "North Dakota": "ND, N Dakota", "South Dakota": "SD, S Dakota", "Nebraska": "NE",
        "Kansas": "KS", "Minnesota": "MN", "Iowa": "IA", "Missouri": "MO",
    }),
    "Great Lakes": (3, {
        "Wisconsin": "WI", "Michigan": "MI", "Illinois": "IL, Chicago", "Indiana": "IND",
        "Ohio": "OH",
    }),
    "The South": (6, {
        "Arkansas": "AR", "Louisiana": "LA", "Kentucky": "KY", "Tennessee": "TN",
        "Mississippi": "MS", "Alabama": "AL", "Georgia": "GA", "South Carolina": "SC, S Carolina",
        "Florida": "FL",
    }),
    "Atlantic": (4, {
        "North Carolina": "NC, N Carolina", "Virginia": "VA", "West Virginia": "WV, W Virginia",
        "Maryland": "MD, Delaware, DE, DC, Washington DC", "Pennsylvania": "PA",
        "New Jersey": "NJ, Jersey",
    }),
    "Northeast": (2, {
        "New York": "NY, NYC", "Vermont": "VT, New Hampshire, NH",
        "Massachusetts": "MA, Connecticut, CT, Rhode Island, RI, Boston", "Maine": "ME",
    }),
}, missions=(
    ("The South", "Atlantic"), ("The South", "Southwest"), ("Great Plains", "Rockies"),
    ("Pacific", "Rockies", "Northeast"), ("Great Lakes", "Atlantic", "Northeast"),
    ("Pacific", "Southwest", "Great Lakes"), ("Great Plains", "Great Lakes", "Northeast"),
    ("The South", "Pacific"),
))

_WHOLE_STATES = {
    "Washington": "WA", "Oregon": "OR", "Idaho": "ID", "Montana": "MT", "Wyoming": "WY",
    "Nevada": "NV", "Utah": "UT", "Colorado": "CO", "Arizona": "AZ", "New Mexico": "NM",
    "Oklahoma": "OK", "North Dakota": "ND", "South Dakota": "SD", "Nebraska": "NE", "Kansas": "KS",
    "Minnesota": "MN", "Iowa": "IA", "Missouri": "MO", "Wisconsin": "WI", "Michigan": "MI",
    "Illinois": "IL", "Indiana": "IN", "Ohio": "OH", "Arkansas": "AR", "Louisiana": "LA",
    "Kentucky": "KY", "Tennessee": "TN", "Mississippi": "MS", "Alabama": "AL", "Georgia": "GA",
    "South Carolina": "SC", "Florida": "FL", "North Carolina": "NC", "Virginia": "VA",
    "West Virginia": "WV", "Pennsylvania": "PA", "New Jersey": "NJ",
    "Maine": "ME", "Hawaii": "HI", "East Texas": "TX", "South California": "CA",
}

CLAIMS = (
    Claim("Alaska", "US-AK", box(-168.5, 54.5, -140, 72)),
    Claim("North California", "US-CA", ((-125, 43), (-125, 36), (-117, 37.6), (-117, 43))),
    Claim("West Texas", "US-TX", ((-107, 37), (-99.2, 37), (-99.2, 31), (-100.6, 28), (-107, 28))),
    # Michigan's upper peninsula, which would be an island of its colour.
    Claim("Wisconsin", "US-MI", ((-91, 45), (-86.5, 45), (-85.3, 45.9), (-83, 45.85), (-83, 47.6),
                                 (-91, 47.6))),
    Claim("Maryland", "US-MD,US-DE,US-DC", box(-78, 37, -74, 40)),
    Claim("Maryland", "US-VA", box(-76.1, 37, -75, 38.1)),
    Claim("West Virginia", "US-MD"),
    # Without Long Island, which would lie between two neighbours.
    Claim("New York", "US-NY", ((-80, 46), (-80, 40.8), (-73.8, 40.8), (-73, 41.5), (-73, 46))),
    Claim("Vermont", "US-VT,US-NH"),
    Claim("Massachusetts", "US-MA,US-CT,US-RI"),
    *(Claim(name, f"US-{code}") for name, code in _WHOLE_STATES.items()),
)

MASSES = (
    Mass(("Alaska",), {(-166, 68.5): (50, 44), (-141, 69.6): (200, 32), (-141, 60): (208, 132)}),
    Mass(("Hawaii",), {(-159.5, 22): (44, 1040), (-155.5, 19.6): (150, 1140),
                       (-155.5, 22): (160, 1050)}),
)

ROOM = {"Massachusetts": 1.3, "New Jersey": 1.25, "Maryland": 1.1, "Vermont": 1.1}

BARRIERS = {
    "mountains": (
        ("Oregon", "Idaho"), ("Oregon", "Nevada"), ("North California", "Nevada"),
        ("Montana", "South Dakota"), ("Wyoming", "South Dakota"), ("Oklahoma", "Missouri"),
        ("Kentucky", "Virginia"), ("Tennessee", "Virginia"), ("Tennessee", "North Carolina"),
        ("Georgia", "North Carolina"),
    ),
    "desert": (
        ("Utah", "Arizona"), ("Utah", "New Mexico"),
        ("Colorado", "Arizona"), ("Colorado", "Oklahoma"), ("New Mexico", "Oklahoma"),
    ),
    "river": (
        ("Nebraska", "Missouri"), ("Iowa", "Wisconsin"), ("Iowa", "Illinois"),
        ("Missouri", "Kentucky"), ("Missouri", "Tennessee"), ("Illinois", "Kentucky"),
        ("Indiana", "Kentucky"),
    ),
}
# fmt: on

DESIGN = Design(
    size=(1600, 1280),
    rules=RULES,
    claims=CLAIMS,
    mainland=Mainland((-96, 39), (30, 190, 1580, 1256), evenness=0.72, room=ROOM),
    masses=MASSES,
    crossings={
        ("Alaska", "Washington"): None,
        ("Hawaii", "South California"): ((120, 1060), (130, 860)),
        ("Wisconsin", "Michigan"): None,
    },
    wrap=Wrap(("Hawaii", "Florida"), ((110, 1170), (1340, 1190)), height=1205),
    barriers=BARRIERS,
    regions={
        "Pacific": RegionArt("#9fe3ea", (345, 130)),
        "Rockies": RegionArt("#b4aef5", (425, 262)),
        "Southwest": RegionArt("#f5b56e", (440, 1130)),
        "Great Plains": RegionArt("#e3c27a", (680, 262)),
        "Great Lakes": RegionArt("#a5d68a", (1000, 280)),
        "The South": RegionArt("#f29d8c", (1040, 1180)),
        "Atlantic": RegionArt("#e0a9e6", (1490, 905)),
        "Northeast": RegionArt("#f0e6c8", (1300, 230)),
    },
    compass=(1500, 1070),
    key=(900, 90),
    labels={
        name: f"{name[0]}. {name.split()[1]}"
        for _, territories in RULES.regions.values()
        for name in territories
        if name.startswith(("North ", "South ", "East ", "West "))
    },
    fattened={"Hawaii": 15, "Maryland": 5, "Alaska": 2},
    strait=14,
    ripple=0,
    label_size=21,
)
