"""Which column holds which field of a review."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from gamesum.errors import GamesumError

THUMB_NAMES = """votedup recommended recommendation recommend isrecommended recommends dorecommend wouldrecommend
    thumb thumbs vote ispositive positive liked usersuggestion voteup recommendedornotrecommended"""
# These name the game in some files, and the reviewer or the review's headline in others.
DOUBTFUL_GAME_NAMES = "title name"
# Each field's usual names, without case or punctuation, the most telling first.
_USUAL_NAMES = {
    "text": """reviewtext review reviewbody reviewcontent userreview text content body comment commenttext fulltext
        reviews comments feedback reviewdescription message quote""",
    "id": "recommendationid reviewid id commentid uuid",
    "rating": f"""{THUMB_NAMES} rating stars starrating star score userscore userrating ratingvalue overallrating
        overall grade ratings verdict sentiment reviewtype""",
    "created": """timestampcreated created createdat dateposted posted postedat postedon posteddate postdate
        datecreated createddate creationdate unixreviewtime unixtimestampcreated date timestamp datetime at
        publishedat published datepublished publisheddate submitdate submitdateandtime datetimestampcreated createtime
        createdtime dateofreview time""",
    "updated": "timestampupdated updated updatedat dateupdated unixtimestampupdated lastedited editedat modified",
    "votes": """votesup voteshelpful helpfulvotes helpfulvote helpful helpfulcount foundhelpful numhelpful
        numfoundhelpful thumbsupcount upvotes likes votes helpfulnessnumerator""",
    "funny": "votesfunny funnyvotes funny funnycount foundfunny numfoundfunny",
    "minutes": "authorplaytimeatreview playtimeatreview playtimeminutes playtimemin minutesplayed",
    "hours": """hoursatreview playtimeatreviewhours hoursplayed hourplayed hours playtimehours playtimehrs playtimeh
        hoursonrecord playhours totalgamehours""",
    "language": "language lang languagecode reviewerlanguage",
    "author": """authorsteamid steamid steamidnumber authorid userid reviewerid customerid username author authorname
        user reviewer reviewername""",
    "app_id": "appid steamappid gameid productid parentasin asin itemid",
    "game": f"""appname gamename gametitle game gamenamedisplay productname producttitle product app
        {DOUBTFUL_GAME_NAMES}""",
}
FIELDS = tuple(_USUAL_NAMES)
_MEANINGS = {name: (field, rank) for field, names in _USUAL_NAMES.items() for rank, name in enumerate(names.split())}
_PREFIXES = ("review", "reviews", "data", "node", "attributes")
_LONGEST_NAME = 80


def plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(4096)
def usual_name(name: str) -> str | None:
    """The usual name that a column's name is a spelling of: "Review Date" is "date", and "Score (0-10)" is "score"."""
    whole = plain(name)
    if whole in _MEANINGS:
        return whole
    if remark := re.search(r"\([^()]*\)\s*$", name):
        return usual_name(name[: remark.start()])
    shorter = (whole.removeprefix(prefix) for prefix in _PREFIXES)
    return next((bare for bare in shorter if bare in _MEANINGS and bare not in DOUBTFUL_GAME_NAMES.split()), None)


class Columns:
    """The usual names, overruled by the user's choices: a name, a position from 1, or "" for no column."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = {field.strip().lower(): column.strip() for field, column in chosen.items()}
        for field in self.chosen:
            if field not in FIELDS:
                raise GamesumError(f"--column has no field {field!r}. The fields are {', '.join(FIELDS)}.")
        if self.chosen.get("text") == "":
            raise GamesumError("--column text= needs a column's name or position, as in --column text=review.")
        self._by_name = {plain(column): field for field, column in self.chosen.items() if column}

    def field(self, name: object) -> str | None:
        """The field that a column of this name may hold."""
        if not isinstance(name, str) or len(name) > _LONGEST_NAME:
            return None
        if self._by_name and (field := self._by_name.get(plain(name))):
            return field
        usual = usual_name(name)
        return _MEANINGS[usual][0] if usual else None

    def wants(self, name: str, position: int) -> bool:
        return bool(self.field(name)) or str(position) in self.chosen.values()

    def candidates(self, field: str, names: list[str]) -> list[str]:
        """The columns that may hold a field, the likeliest first."""
        if field in self.chosen:
            return [self._find(field, names)] if self.chosen[field] else []
        taken = {self._find(other, names) for other, column in self.chosen.items() if column}
        found = [name for name in names if name not in taken and self.field(name) == field]
        return sorted(found, key=lambda name: ("(" in name, _MEANINGS.get(usual_name(name) or "", ("", 0))[1]))

    def _find(self, field: str, names: list[str]) -> str:
        column = self.chosen[field]
        if column in names:
            return column
        for position, name in enumerate(names, 1):
            if plain(column) in (plain(name), str(position)):
                return name
        raise GamesumError(f"It has no column {column!r} for --column {field}=. Its columns are {listed(names)}.")


def shown(value: object) -> str:
    """A value from the file, short and with its control characters spelled out."""
    text = str(value)
    return repr(text if len(text) <= 50 else text[:49] + "…")


def listed(values: Iterable[object], most: int = 30) -> str:
    every = list(values)
    return ", ".join(map(shown, every[:most])) + (f" and {len(every) - most:,} more" if len(every) > most else "")
