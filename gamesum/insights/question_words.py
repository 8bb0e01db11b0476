"""The words that players ask in, and the other ways in which reviewers say the same. "|" parts the alternatives."""

from typing import NamedTuple


class Quality(NamedTuple):
    """What a game, or a part of it, may be said to be."""

    words: str
    opposites: str = ""
    aspects: str = ""  # where the reader files it; empty for a verdict that fits anything
    valence: int = 0  # 1 if it is praise, -1 if a complaint, 0 if that is a matter of taste
    broad: bool = False  # any praise or complaint in its aspects answers it, in whatever words


GOOD = Quality(
    "good|great|fun|enjoyable|enjoy|decent|nice|fine|ok|okay|solid|interesting|satisfying|amazing|awesome|excellent"
    "|like|love|recommend|recommended|buy|smart|viable|beautiful|engaging|suitable|well|worth|worthwhile|hold up",
    "bad|badly|poor|poorly|terrible|awful|horrible|suck|boring|dull|annoying|disappointing|dumb|stupid|ugly|hate|trash",
    valence=1,
    broad=True,
)
WORKS = Quality(
    "work|working|run|playable|reliable|stable|smooth|smoothly|properly|support|supported|compatible|verified|fixed",
    "broken|unplayable|unreliable|unstable|problem|issue",
    "performance bugs servers",
    valence=1,
    broad=True,
)
RUNS = Quality(
    "optimized|optimised|optimization|optimisation|perform", "unoptimized|unoptimised", "performance", 1, broad=True
)
WORTH = Quality(
    "worth the price|worth the money|worth the cost|worth full price|worth buying|good value|affordable",
    "overpriced|over priced|expensive|pricey|pricy|rip off|cost too much",
    "price monetization",
    valence=1,
    broad=True,
)
QUALITIES = (
    GOOD,
    WORKS,
    RUNS,
    WORTH,
    Quality("buggy|bug|bugged|glitchy|glitch", "polished", "bugs", -1, broad=True),
    Quality("hacker|cheater|cheating|hacking", "", "cheaters", -1, broad=True),
    Quality("toxic|toxicity", "welcoming|wholesome", "community", -1, broad=True),
    Quality("balanced|fair", "unbalanced|imbalanced|unfair", "balance", 1, broad=True),
    Quality("crash|crashing|freeze|ctd", "", "bugs performance servers", -1),
    Quality("laggy|lag|lagging|desync|rubber banding", "", "servers performance", -1),
    Quality("stutter|stuttering|stuttery|fps drop|frame drop", "", "performance", -1),
    Quality("pay to win|pay 2 win|p2w|ptw", "only cosmetic|cosmetic only|purely cosmetic", "monetization balance", -1),
    Quality("grindy|grind|grinding|grind fest", "", "progression", -1),
    Quality("repetitive|repetitious|repetition|samey|monotonous|get old|stale", "", "content gameplay combat", -1),
    Quality("dead|dying|no one plays|nobody plays|no players", "alive|active", "servers", -1),
    Quality("abandoned|unfinished|incomplete", "still updated|regular updates|constant updates", "developers", -1),
    Quality("always online|online only|internet connection|need internet", "offline|without internet", "drm"),
    Quality("replayable|replayability|replay ability|replay value", "", "content", 1),
    Quality(
        "beginner friendly|newcomer friendly|noob friendly|new player friendly|accessible|easy to learn"
        "|easy to pick up|easy to get into|good for beginners|good for new players",
        "hard to learn|difficult to learn|hard to get into|steep|learning curve",
        "difficulty",
    ),
    Quality("hard|difficult|challenging|punishing|tough|unforgiving", "easy", "difficulty"),
    Quality("long|lengthy|take forever|take ages", "short|brief", "content"),
    Quality("big|huge|large|massive|vast|enormous", "small|tiny", "world"),
    Quality("slow|sluggish", "fast|quick|fast paced", "gameplay combat"),
    Quality("deep|complex|depth|complicated", "shallow|simple|simplistic", "gameplay"),
    Quality("scary|scare|scared|terrifying|frightening|creepy|spooky|horrifying"),
    Quality("relaxing|relaxed|chill|calm|calming|cozy|cosy|soothing|peaceful", "stressful"),
    Quality("funny|hilarious", "unfunny"),
    Quality("addictive|addicting|addicted"),
    Quality("better than|improvement over|improvement on", "worse than|downgrade from|step back from"),
)

THINGS = (
    "solo|alone|single player|by myself|by yourself|on my own|on your own|without friends",
    "co op|cooperative",
    "friend|buddy|mate",
    "steam deck|on deck",
    "linux|proton",
    "mac|macos|macbook|osx",
    "low end|potato|old pc|old computer|weak pc|toaster",
    "controller|gamepad",
    "keyboard|mouse and keyboard|keyboard and mouse|kbm",
    "vr|virtual reality",
    "ultra wide|21 9",
    "cross play|cross platform",
    "split screen|couch co op|local co op|local multiplayer",
    "music|soundtrack|ost",
    "graphics|visuals|art style|look",
    "story|plot|storyline|narrative",
    "combat|fighting|gunplay",
    "ui|interface|hud|menu",
    "server|netcode|net code",
    "loading time|load time|loading screen|load screen",
    "micro transaction|mtx|in game purchase|cash shop",
    "loot box|loot crate|gacha",
    "ad|advert|advertisement|commercial",
    "dlc|expansion",
    "mod|modding|workshop",
    "dev|developer",
    "kid|child|children",
    "beginner|newcomer|new player|newbie",
    "explore|exploring|exploration",
    "end game|late game",
    "anti cheat",
    "choice|decision",
)

# They shape a question without being what it is about.
FILLER = (
    "game play playing lot lots pretty bit little feel actually currently today right need require include contain come"
    " possible able use thing people player reviewer think know overall generally full mode experience time try want"
    " tell kind sort super lack ton plenty way"
)
_NEGATIONS = (
    "no not never without zero none nor neither hardly barely lack lacks lacking cannot nothing"
    " dont doesnt didnt cant wont isnt wasnt arent havent hasnt aint"
)
NEGATIONS = frozenset(_NEGATIONS.split())
