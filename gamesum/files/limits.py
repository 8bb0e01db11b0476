"""How much a file may hold. docs/files.md states the same figures."""

from gamesum.errors import GamesumError

MIB = 2**20
MOST_BYTES = 512 * MIB  # after decompression
MOST_LINES = 10_000_000
MOST_ROWS = 3_000_000  # and as many lines of delimited text or JSON Lines, since lines are far quicker to count
MOST_COLUMNS = 5_000
LONGEST_ROW = 8_000_000  # characters; a line of JSON may hold a whole page of reviews
LONGEST_PYTHON_LINE = 200_000  # characters; its parser takes hundreds of bytes for each
LONGEST_REVIEW = 50_000  # characters; Steam allows 8,000
DEEPEST_NESTING = 32
# A JSON document and a workbook's sheet are parsed whole, so they have limits of their own.
MOST_DOCUMENT_BYTES = 256 * MIB
MOST_DOCUMENT_VALUES = 10_000_000
MOST_WORKBOOK_MEMORY = 1024 * MIB


def too_large(what: str, advice: str = "Split it into smaller files.") -> GamesumError:
    return GamesumError(f"It is over the limit of {what}. {advice}")
