"""Africa: a short game for two to four. The Sahara has three crossings, and the Rift none."""

from maps.art import RegionArt
from scripts.art.earth.design import Claim, Design, Mainland, Rules, box

# fmt: off
RULES = Rules("Africa", {
    "North Africa": (2, {
        "Morocco": "Maroc, MAR", "Algeria": "Tunisia, DZ", "Libya": "Lybia, LBY",
        "Egypt": "Cairo, EGY",
    }),
    "West Africa": (3, {
        "Mauritania": "Senegal, Gambia, MRT", "Mali": "Burkina Faso, Timbuktu",
        "Guinea Coast": "Guinea, Ghana, Ivory Coast, Cote d'Ivoire, Liberia, Sierra Leone, Togo, "
                        "Benin",
        "Niger": "NER", "Nigeria": "Lagos, NGA",
    }),
    "Central Africa": (4, {
        "Chad": "Tchad", "Sudan": "South Sudan, SDN", "Cameroon": "Cameroun, Gabon, CMR",
        "Ubangi": "Central African Republic, CAR",
        "Congo": "DRC, DR Congo, Zaire",
    }),
    "The Horn": (2, {
        "Ethiopia": "Abyssinia, Eritrea, Djibouti, ETH", "Somalia": "SOM",
        "Kenya": "Uganda, Nairobi, KEN",
    }),
    "Southern Africa": (4, {
        "Tanzania": "Rwanda, Burundi, Zanzibar, TZ", "Angola": "Luanda, AGO",
        "Zambezi": "Zambia, Zimbabwe", "Mozambique": "Malawi, MOZ",
        "Kalahari": "Namibia, Botswana",
        "South Africa": "S Africa, Cape, Lesotho, Eswatini, RSA, SA, ZA",
        "Madagascar": "Malagasy, MDG",
    }),
})
# fmt: on

CLAIMS = (
    Claim("Morocco", "MAR", box(-14, 27.66, 0, 36)),
    Claim("Algeria", "DZA,TUN"),
    Claim("Libya", "LBY"),
    Claim("Egypt", "EGY"),
    Claim("Mauritania", "MRT,SAH,MAR,SEN,GMB"),
    Claim("Mali", "MLI,BFA"),
    Claim("Guinea Coast", "GNB,GIN,SLE,LBR,CIV,GHA,TGO,BEN"),
    Claim("Niger", "NER"),
    Claim("Nigeria", "NGA"),
    Claim("Chad", "TCD"),
    Claim("Chad", "CMR", box(12, 8.6, 16, 14)),
    Claim("Sudan", "SDN,SDS"),
    Claim("Cameroon", "CMR,GAB,COG"),
    Claim("Cameroon", "GNQ", box(9, 0, 12, 3)),
    # The mouth of the Congo is too narrow to be seen between two neighbours.
    Claim("Cameroon", "COD,AGO", box(11, -6.1, 16.2, -2)),
    Claim("Ubangi", "CAF"),
    Claim("Zambezi", "COD", box(26.5, -14, 31, -11.4)),
    Claim("Congo", "COD"),
    Claim("Ethiopia", "ETH,ERI,DJI"),
    Claim("Somalia", "SOM,SOL"),
    Claim("Kenya", "KEN,UGA"),
    Claim("Tanzania", "TZA,RWA,BDI"),
    Claim("Angola", "AGO"),
    Claim("Zambezi", "ZMB,ZWE"),
    Claim("Mozambique", "MOZ,MWI"),
    Claim("Kalahari", "NAM,BWA"),
    Claim("South Africa", "ZAF,LSO,SWZ", box(15, -36, 34, -21)),
    Claim("Madagascar", "MDG"),
)

DESIGN = Design(
    size=(1360, 1360),
    rules=RULES,
    claims=CLAIMS,
    mainland=Mainland((17, 2), (28, 30, 1332, 1332), evenness=0.5, room={"Somalia": 1.2}),
    crossings=dict.fromkeys((("Mozambique", "Madagascar"), ("South Africa", "Madagascar"))),
    barriers={
        "desert": (
            ("Algeria", "Mauritania"),
            ("Algeria", "Mali"),
            ("Libya", "Niger"),
            ("Libya", "Chad"),
            ("Libya", "Sudan"),
        ),
        "mountains": (("Congo", "Kenya"), ("Congo", "Tanzania")),
    },
    regions={
        "North Africa": RegionArt("#e3c27a", (800, 56)),
        "West Africa": RegionArt("#a5d68a", (230, 660)),
        "Central Africa": RegionArt("#e0a9e6", (360, 750)),
        "The Horn": RegionArt("#f29d8c", (1225, 385)),
        "Southern Africa": RegionArt("#9fe3ea", (1120, 1290)),
    },
    compass=(150, 1140),
    key=(150, 1270),
    fattened={"Somalia": 5},
    strait=14,
    ripple=0,
    badge_height=52,
    label_size=26,
)
