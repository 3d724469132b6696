"""How large a map may be. Each limit is far above what real maps need."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 64 * MEGABYTE
MAX_ARCHIVE_FILES = 500
# For a .map or .cards file.
MAX_TEXT_BYTES = 1 * MEGABYTE
MAX_JSON_VALUES = 1_000_000

MAX_PIXELS = 4096 * 4096
MAX_SIDE = 8192
MIN_SIDE = 16
# A picture is not drawn longer than this many times its breadth.
MAX_ASPECT = 10
# In shapes, lanes and decorations together, with every stamped copy and every dash counted.
MAX_ART_POINTS = 200_000
MAX_FIGURES = 20_000
MAX_TEXTS = 500
MAX_TEXT_LENGTH = 200

MIN_TERRITORIES = 2
MAX_TERRITORIES = 1000
# Counted once in each direction.
MAX_BORDERS = 20_000
MAX_REGIONS = 500
MAX_MISSIONS = 100
MAX_MISSION_REGIONS = 8
MAX_BONUS = 1000
MAX_ALIASES = 20
# Two names, a verb and a number must fit the 100 characters of a Discord suggestion.
MAX_NAME_LENGTH = 40
MAX_TITLE_LENGTH = 80
