"""Which part of the Earth is which territory, and where on the board it is pulled to.

Places are (longitude, latitude). East of the date line Asia carries on past 180, and Alaska's
islands past -180, so that neither is cut in two.
"""

from typing import NamedTuple

Place = tuple[float, float]


class Claim(NamedTuple):
    """Land for a territory. Claims are met in order, each from what the earlier ones left."""

    territory: str
    # Natural Earth's three-letter codes and the names of its subregions, with commas between.
    countries: str
    # Only the part inside this outline.
    within: tuple[Place, ...] = ()


class Mass(NamedTuple):
    """Territories that are stretched as one piece, pinned to the board at some places."""

    territories: tuple[str, ...]
    pins: dict[Place, tuple[int, int]]


def box(west: float, south: float, east: float, north: float) -> tuple[Place, ...]:
    return (west, south), (east, south), (east, north), (west, north)


# fmt: off
CLAIMS = (
    Claim("Alaska", "USA", box(-170, 54, -141, 72)),
    Claim("Alaska", "USA,CAN", ((-142, 71), (-136, 71), (-136, 64), (-133, 60), (-129, 56),
                                (-136, 54), (-142, 58))),
    Claim("Northwest Territory", "CAN", ((-140, 60), (-88, 60), (-79, 63.2), (-70, 61.9),
                                         (-60, 61.5), (-60, 70), (-80, 74.1), (-128, 74.6),
                                         (-140, 72))),
    Claim("Alberta", "CAN", box(-136, 47, -104, 60)),
    Claim("Ontario", "CAN", ((-104, 60), (-86, 60), (-80, 54), (-79.6, 47.5), (-75, 45),
                             (-75, 41), (-104, 41))),
    Claim("Quebec", "CAN", box(-81, 43, -52, 63)),
    Claim("Western United States", "USA", ((-126, 50), (-94, 50), (-96, 42), (-97, 37),
                                           (-102, 34), (-103, 27), (-126, 27))),
    Claim("Eastern United States", "USA", box(-106, 24, -66, 50)),
    Claim("Central America", "Central America"),
    Claim("Greenland", "GRL"),
    Claim("Venezuela", "VEN,COL,GUY,SUR"),
    Claim("Venezuela", "FRA", box(-56, 1, -50, 7)),
    Claim("Peru", "PER,ECU,BOL,PRY"),
    Claim("Peru", "CHL", box(-72, -23, -66, -17)),
    Claim("Brazil", "BRA"),
    Claim("Argentina", "ARG,CHL,URY"),
    Claim("Iceland", "ISL"),
    Claim("Great Britain", "GBR,IRL"),
    Claim("Scandinavia", "NOR,SWE,FIN", box(3, 54, 34, 72)),
    Claim("Western Europe", "FRA,ESP,PRT,AND", box(-10, 35.5, 8.3, 52)),
    Claim("Northern Europe", "DEU,NLD,BEL,LUX,DNK,POL,CZE,SVK,AUT,CHE,LIE", box(2, 45, 25, 58)),
    Claim("Northern Europe", "RUS", box(19, 53, 24, 56)),
    Claim("Southern Europe", "Southern Europe,HUN,ROU,BGR", box(6, 36, 30, 49)),
    Claim("Southern Europe", "TUR", ((25, 40.2), (27, 40.5), (29, 40.9), (29.2, 43), (25, 43))),
    Claim("Ukraine", "UKR,BLR,MDA,EST,LVA,LTU,GEO,ARM,AZE"),
    Claim("Ukraine", "RUS", ((25, 40), (52, 40), (52, 50), (58, 50), (58, 57), (59, 62),
                             (64, 69.6), (40, 70), (25, 71))),
    Claim("Middle East", "Western Asia,IRN"),
    Claim("Ural", "RUS,KAZ", ((57, 74), (76, 74), (78, 65), (82, 59), (81, 54), (85, 50),
                              (88, 49.3), (88, 46), (80, 42.9), (75, 46), (68, 52), (57, 51))),
    Claim("Afghanistan", "Central Asia,AFG"),
    Claim("India", "IND,PAK,NPL,BTN,BGD,LKA,KAS"),
    Claim("Siam", "MMR,THA,LAO,KHM,VNM"),
    Claim("Siam", "MYS", box(99, 3, 105, 8)),
    Claim("Kamchatka", "RUS", ((130, 41), (131, 48), (130, 52), (133, 57), (139, 61), (150, 64),
                               (157, 67), (158, 72), (191, 72), (191, 50), (150, 50),
                               (141.3, 54), (141.3, 45))),
    Claim("Yakutsk", "RUS", ((113, 74.3), (110, 68), (108, 62), (116, 61), (126, 60.5),
                             (140, 59.5), (162, 62), (162, 73))),
    Claim("Irkutsk", "RUS", ((103, 48), (101, 56), (104, 60), (108, 63), (142, 63), (142, 46))),
    Claim("Siberia", "RUS", box(74, 48, 116, 77.8)),
    Claim("Siberia", "MNG", ((86, 46), (94, 44), (100, 46), (103, 49), (103, 53), (86, 53))),
    Claim("Mongolia", "MNG,CHN,PRK,KOR", ((95, 54), (95, 45), (101, 41), (112, 40), (120, 39),
                                          (125, 33.8), (131, 33.8), (136, 48), (130, 55))),
    Claim("China", "CHN,MNG,HKG,MAC"),
    Claim("Japan", "JPN", box(129, 30, 147, 46)),
    Claim("Egypt", "EGY,LBY"),
    Claim("Madagascar", "MDG"),
    Claim("South Africa", "Southern Africa,AGO,ZMB,ZWE,MOZ,MWI"),
    Claim("Congo", "COD,COG,GAB,GNQ,CAF,RWA,BDI"),
    Claim("Congo", "CMR", box(8, 1, 17, 7)),
    Claim("East Africa", "Eastern Africa,SDN"),
    Claim("North Africa", "Northern Africa,Western Africa,TCD,CMR"),
    Claim("New Guinea", "PNG,IDN", ((130.8, 0), (144, 0), (148, -6), (151, -11), (130.8, -11))),
    Claim("Indonesia", "IDN,MYS,BRN", box(95, -9, 120, 7.5)),
    Claim("Western Australia", "AUS", ((112, -10), (137.5, -10), (137.5, -26), (134, -26),
                                       (134, -37), (112, -37))),
    Claim("Eastern Australia", "AUS", box(128, -39.3, 155, -10)),
)

# Shared by Africa and Eurasia, so that they meet at Sinai and nowhere else.
SINAI = {(34.2, 31.3): (950, 562), (34.9, 29.5): (958, 584)}

MASSES = (
    Mass(
        ("Alaska", "Northwest Territory", "Alberta", "Ontario", "Quebec", "Western United States",
         "Eastern United States", "Central America", "Venezuela", "Peru", "Brazil", "Argentina"),
        {(-166, 66): (36, 122), (-156, 71): (80, 72), (-136, 69): (166, 92),
         (-133, 60): (160, 186), (-160, 56): (48, 216), (-123, 49): (150, 284),
         (-117, 32.5): (142, 402), (-124, 41): (122, 342), (-104, 49): (268, 284),
         (-104, 60): (272, 186), (-94, 59): (336, 192), (-82, 67): (378, 118),
         (-95, 72): (322, 76), (-120, 73): (222, 56), (-64, 66): (440, 110),
         (-66, 62.2): (434, 148), (-64.5, 60.3): (460, 186),
         (-80, 51.5): (386, 250), (-77, 62): (410, 190), (-56, 53): (522, 224),
         (-64, 44.5): (484, 306), (-79, 43.5): (388, 312), (-75.5, 35.5): (412, 378),
         (-80.5, 25.5): (378, 456), (-97, 26): (270, 440), (-105, 20): (184, 490),
         (-87, 21): (316, 484), (-92, 14.5): (262, 536), (-78, 8): (322, 572),
         (-72, 12): (362, 536), (-62, 10.5): (440, 540), (-66, 1): (408, 626), (-50, 1): (490, 608),
         (-35, -7): (562, 664), (-81, -5): (276, 668), (-70, -18): (326, 760),
         (-70, -4): (374, 664), (-58, -20): (440, 764), (-43, -23): (518, 768),
         (-57, -36): (446, 842), (-68, -55): (378, 940), (-74, -42): (328, 866)},
    ),
    Mass(("Greenland",), {(-68, 77): (448, 50), (-30, 83): (570, 20), (-19, 76): (616, 58),
                          (-23, 70): (600, 104), (-44, 60): (530, 176), (-53, 68): (492, 118)}),
    Mass(("Iceland",), {(-24, 65.5): (614, 142), (-13.6, 65): (722, 148), (-19, 63.4): (668, 204),
                        (-16, 66.5): (696, 108)}),
    Mass(("Great Britain",), {(-3, 58.6): (652, 236), (-10, 52): (566, 322), (1.5, 52): (700, 318),
                              (-5.5, 50): (616, 348), (-8, 55): (586, 274)}),
    Mass(
        ("Scandinavia", "Western Europe", "Northern Europe", "Southern Europe", "Ukraine",
         "Middle East", "Ural", "Siberia", "Yakutsk", "Kamchatka", "Irkutsk", "Mongolia",
         "Afghanistan", "China", "India", "Siam"),
        {(26, 71): (868, 56), (14, 67): (796, 104), (5, 61): (754, 172), (7.5, 58): (764, 208),
         (13.5, 55.5): (826, 228), (18.5, 59.5): (850, 184), (25, 60): (892, 178),
         (21, 57): (884, 240), (14, 54): (812, 286), (12.3, 55.5): (812, 256),
         (30, 60): (916, 190), (41, 67): (966, 112), (10, 57.5): (778, 246), (5, 52.5): (742, 310),
         (19, 54.5): (858, 280), (-4.5, 48.4): (640, 388), (2, 51): (716, 352),
         (-9, 43): (592, 436), (-9, 37): (590, 506), (-5.5, 36): (626, 518), (3, 42): (712, 466),
         (7.5, 43.8): (752, 444), (7.6, 47.6): (752, 386), (16, 38): (814, 516),
         (13, 45.5): (788, 416), (19, 48): (842, 376), (23, 37): (866, 516), (29, 41): (916, 462),
         (30.5, 46.5): (922, 388), (24, 50): (884, 344), (50, 40.5): (1030, 452),
         (48, 46): (1014, 384), (64, 69): (1040, 102), (58, 52): (1046, 300),
         (36, 36.5): (962, 510), **SINAI, (39, 21.5): (998, 630),
         (43.5, 13): (1032, 686), (59, 22): (1104, 628),
         (48, 30): (1036, 556), (62, 25): (1120, 580), (61, 35.5): (1096, 484),
         (77.5, 8): (1196, 700), (72.5, 20): (1160, 620), (75, 36): (1176, 468),
         (90, 22): (1272, 578), (82, 46): (1166, 346), (77, 66): (1134, 130), (82, 55): (1150, 262),
         (104, 77.5): (1236, 40), (109, 63): (1262, 164), (100, 52): (1240, 286),
         (96, 44): (1246, 372), (140, 72.5): (1378, 62), (156, 67): (1420, 116),
         (190, 66): (1566, 104), (170, 60): (1524, 182), (157, 51): (1494, 272),
         (143, 59): (1424, 198), (132, 56): (1374, 214), (131, 48): (1400, 300),
         (141, 52): (1438, 258), (116, 50): (1316, 286), (132, 43): (1422, 346),
         (128, 35): (1424, 424), (119, 39.5): (1368, 390), (122, 30): (1408, 478),
         (108, 21.5): (1366, 556), (109, 12): (1402, 628), (103, 3.5): (1358, 682),
         (97, 16.5): (1306, 612), (97, 28): (1302, 524)},
    ),
    Mass(
        ("North Africa", "Egypt", "East Africa", "Congo", "South Africa"),
        {(-5.8, 35.8): (648, 548), (10, 37): (770, 540), (20, 31): (846, 572), **SINAI,
         (-17, 15): (606, 672), (-8, 4.5): (664, 730), (9, 4): (772, 728), (24, 20): (868, 646),
         (37, 22): (948, 650), (43, 12): (992, 718), (51, 11.5): (1050, 728),
         (39.5, -6): (972, 800), (12, -6): (790, 796), (29, -4): (904, 784),
         (40.5, -15): (970, 846), (19, -34.5): (836, 944), (31, -29): (916, 916)},
    ),
    Mass(("Madagascar",), {(49.3, -12): (1076, 812), (45, -25.5): (1032, 926),
                           (44, -17): (1016, 854)}),
    Mass(("Japan",), {(142, 45.5): (1530, 304), (130.5, 31.2): (1466, 478),
                      (140.8, 35.5): (1548, 424)}),
    Mass(("Indonesia",), {(95.5, 5.5): (1232, 690), (106, -6): (1300, 772),
                          (115, -8.5): (1376, 792), (117, 7): (1410, 682), (109, 0): (1334, 732),
                          (119, 1): (1428, 730)}),
    Mass(("New Guinea",), {(131, -1): (1462, 640), (150.5, -10.5): (1580, 744),
                           (141, -9): (1522, 734), (141, -2.6): (1530, 658)}),
    Mass(
        ("Western Australia", "Eastern Australia"),
        {(114, -22): (1296, 846), (115, -34): (1306, 930), (131, -11.5): (1434, 788),
         (142.5, -11): (1516, 778), (153.5, -28): (1578, 878), (146, -39): (1528, 940),
         (131, -31.5): (1424, 916)},
    ),
)
# fmt: on
