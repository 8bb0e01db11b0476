"""What must not be repeated to a reader: abuse, links, personal details, spoilers and jokes."""

import re

_CRUDE = (
    r"♥|\*\*|[a-z][*#@$!]+[a-z]|f+u+c*k|\bf+c?k|\bfuc|\bf[xv]c?k|\bfk|sh[i1]+t|\bbitch|\bcunt|\bdicks?\b"
    r"|\bcocks?\b|pussy|whore|slut"
    r"|\bass(?:es|holes?|hats?)?\b|(?:dumb|jack|half-?)ass|\barse|bastard|\bwank|\btwat|\bpiss"
    r"|\bpee\b|\bpoop?\b|\bcum\b|\btit(?:s|ties)\b"
    r"|\bboob|\bporn|\bpenis|\bsex|\banal\b|\brap(?:e|es|ed|ing|ist)\b|\bwtf\b|\bffs\b|\baf\b|\bbs\b|\bkys\b|\bstfu\b"
    r"|brain[ -]?dead|sweatlord|\bscum|die in a fire|take a dump|screw (?:you|this)|\bfrigg|\bcrap(?:py)?\b"
)
_SLURS = (
    r"n[i1]gg|\bnegro|\bfag|retard|tards?\b|\btrann|\bdykes?\b|\bspics?\b|\bchinks?\b|\bkikes?\b|\bgooks?\b|\bcoons?\b"
    r"|\bjaps?\b|\bpakis?\b|wetback|\bspa(?:z|stic)|\bautis|\bgay|\bhomos?\b|\bjew|\bnazi|hitler|\bcancer|\baids\b"
    r"|\bcuck|\bsjws?\b|\bmongoloid|\bmidget|abortion|kill (?:your|my)sel|suicid"
    r"|\b(?:russian|chinese|asian|korean|turkish|brazilian)s?"
    r" (?:player|hacker|cheater|people|compan(?:y|ies)|dev|zerg|clan|kid|bots?\b)"
    r"|\b(?:russians|brazilians|indians|mexicans|blacks|muslims|arabs)\b"
)
_CONTACT = (
    r"https?:|www\.|\b[a-z0-9-]+\.(?:com|net|org|gg|io|tv|be|me|co|ru|de|ly|uk|eu|info|xyz|dev|app|link)\b|\w\.[a-z]{2,}/"
    r"|@|\w#\d{4}|\d[\d ().-]{7,}\d|\b(?:add|dm|message|follow|contact|e-?mail) me\b"
    r"|\bmy (?:name|address|phone|e-?mail|discord|channel|twitch|youtube|curator|gamertag|username|steam id)\b"
)
_PRIVATE = (
    r"\bmy (?:\d+[ -]year[ -]old|wife|husband|son|daughter|kids?|mom|mum|mother|dad|father|girlfriend|boyfriend|gf|bf"
    r"|therapist|doctor|depression|anxiety|divorce)\b|\bi(?:'m|’m| am) (?:an? )?\d\d\b"
    r"|\bi live (?:in|at|on)\b|diagnosed"
)
_SPOILERS = (
    r"spoil|\b(?:dies|died|is killed|gets killed|betrays) (?:at|in) the end|\bturns? out (?:to be|that (?:he|she|you))"
    r"|\b(?:at|in) the end,? (?:he|she|you (?:die|kill|find|learn))"
    r"|\bthe (?:twist|killer|traitor|villain) (?:is|was) (?:that|your|actually)"
    r"|\b(?:he|she) dies\b|\bdeath of\b|\b(?:real|true|secret) ending"
)
_JOKES = (
    r"\b(?:lo+l|lmf?ao|rofl|xd+|ha(?:ha)+|jk|kappa|uwu|bruh)\b|\s/s\b|\b(?:1[1-9]|[2-9]\d|\d{3,})/10\b"
    r"|\bwould \w+(?: \w+){0,4} again\b|[:;]-?[()dp]+(?:\s|$)|<3"
)
_UNFIT = re.compile("|".join([_CRUDE, _SLURS, _CONTACT, _PRIVATE, _SPOILERS, _JOKES]))


def is_decent(text: str) -> bool:
    return not _UNFIT.search(text.lower())
