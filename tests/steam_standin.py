"""A stand-in for Steam's API and store: a real HTTP server on loopback, with the quirks that Steam is known for.

It runs in threads of its own, so sync tests, async tests and other processes can all use it:

    with SteamStandin() as steam:
        game = steam.add_game(10, "Harbor Rats", invented_reviews(300))
        steam.fail("reviews", 502, "html")   # the next two requests for reviews
        steam.outage = 503                   # every request, until it is None again

As a program it serves a JSON Lines file of reviews, and prints the settings that point gamesum at it:

    python -m tests.steam_standin reviews.jsonl.gz --app-id 10 --name "Harbor Rats"
"""

import argparse
import base64
import gzip
import json
import random
import re
import threading
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

DAY = 86_400
# Each is under 12 words, so that repeats count as different people's and not as copies.
PRAISE = (
    "The soundtrack is beautiful and the music fits every scene.",
    "The music is wonderful from start to finish.",
    "The story is gripping and the writing is excellent.",
    "The story is moving, with a great ending.",
    "The combat is fast, smooth and very satisfying.",
    "The art style is gorgeous and the visuals are stunning.",
)
COMPLAINTS = (
    "The game crashes constantly and the crashes ruin everything.",
    "It crashes to desktop every ten minutes.",
    "The servers are terrible and disconnect you all the time.",
    "The servers lag horribly in every single match.",
    "The microtransactions are greedy and far too expensive.",
)
_ROUTES = {
    "/IUserReviewsService/GetAppReviews/v1/": "reviews",
    "/ISteamNews/GetNewsForApp/v2/": "news",
    "/api/appdetails": "details",
    "/api/storesearch/": "search",
    "/appreviewhistogram/": "histogram",
    "/appreviews/": "retired",
}
_FRONT_PAGE = b"<!DOCTYPE html><html><title>Welcome to Steam</title>" + b"<p>Summer sale</p>" * 60_000
_CURSOR_START = "AoJ+/"  # a client that leaves it unencoded gets nothing
_LABELS = (
    (95, "Overwhelmingly Positive"),
    (80, "Very Positive"),
    (70, "Mostly Positive"),
    (40, "Mixed"),
    (20, "Mostly Negative"),
    (0, "Very Negative"),
)


def review(number, text, created, *, up=True, **fields):
    """One review in Steam's field names. `hidden=True` makes Steam count it but never serve it."""
    return {
        "recommendationid": str(number),
        "author": {"steamid": str(76561190000000000 + number), "playtime_at_review": 914},
        "language": "english",
        "review": text,
        "timestamp_created": int(created),
        "timestamp_updated": int(created),
        "voted_up": up,
        "votes_up": 0,
        "votes_funny": 0,
        "steam_purchase": True,
        **fields,
    }


def invented_reviews(count, *, start=None, end=None, first=1, recommended=0.7, seed=0):
    """Ids from `first`, spread evenly over a time: by default the year that ended an hour ago."""
    end = time.time() - 3_600 if end is None else end
    start = end - 365 * DAY if start is None else start
    chance = random.Random(seed)
    thumbs = [chance.random() < recommended for _ in range(count)]
    return [
        review(
            first + index,
            chance.choice(PRAISE if up else COMPLAINTS),
            start + (end - start) * (index + 1) / count,
            up=up,
            votes_up=int(chance.expovariate(1)),
        )
        for index, up in enumerate(thumbs)
    ]


def kraken_reviews():
    """Of a game with two terms of its own, and a rival that draws all the praise for a story or for music."""
    counts = {
        ("The netcode is terrible and lags in every match.", False): 14,
        ("The net code is awful and disconnects me.", False): 6,
        ("The servers are terrible.", False): 10,
        ("I think the Kraken is an amazing boss to fight.", True): 10,
        ("Sea of Thieves has a much better story.", False): 10,
        ("Skyrim has a wonderful soundtrack.", False): 5,
    }
    written = [pair for pair, count in counts.items() for _ in range(count)]
    return [review(n, text, time.time() - DAY, up=up) for n, (text, up) in enumerate(written, 1)]


def reviews_in(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        return [json.loads(line) for line in lines if line.strip()]


@dataclass
class App:
    """Tests may change any field while the server runs."""

    app_id: int
    name: str
    reviews: list = field(default_factory=list)
    type: str = "game"
    parent: int | None = None  # of a DLC
    year: int = 2020
    free: bool = False
    adult_only: bool = False
    listed: bool = True  # a delisted game has no store page, but its reviews are served
    us_only: bool = False
    off_topic: list = field(default_factory=list)  # (start, end) of review bombs
    news: list = field(default_factory=list)

    def add_patch(self, title, date, **fields):
        number = len(self.news) + 1
        item = {"gid": str(number), "title": title, "date": int(date), "url": f"https://steam.invalid/news/{number}"}
        self.news.append({**item, "feedname": "steam_community_announcements", **fields})

    def edit(self, review_id, text, **fields):
        (found,) = [each for each in self.reviews if each["recommendationid"] == str(review_id)]
        found.update({"review": text, "timestamp_updated": int(time.time()), **fields})

    def delete(self, review_id):
        self.reviews = [each for each in self.reviews if each["recommendationid"] != str(review_id)]


class Request(NamedTuple):
    route: str  # "reviews", "news", "details", "search", "histogram", "retired" or "front page"
    query: dict


class SteamStandin:
    """A fault is an HTTP status, a pair (429, seconds for Retry-After), or one of:

    "html" (a page with status 200), "redirect" (to that page), "garbage", "nothing" (an empty object), "drop" (the
    connection), "hang" (until `release`), "empty" (a page of reviews that ends early), "repeat" (the first page and
    its cursor again), and None (a proper answer, to put a fault on a later request).
    """

    def __init__(self, port=0):
        self.apps = {}
        self.requests = []
        self.outage = None  # a fault for every request
        self.broken = {}  # a fault for every request to a route
        self.ignores_dates = False
        self._faults = defaultdict(deque)
        self._released = threading.Event()
        self._server = _Server(("127.0.0.1", port), _Handler)
        self._server.steam = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        # A budget so large that only tests of the limiter wait for it.
        self.environment = {
            "GAMESUM_STEAM_API_URL": self.url,
            "GAMESUM_STEAM_STORE_URL": self.url,
            "GAMESUM_STEAM_BUDGET": "100000",
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def add_game(self, app_id, name, reviews=(), **fields):
        """Searches give games in the order that they were added, as the most popular first."""
        self.apps[app_id] = App(app_id, name, list(reviews), **fields)
        return self.apps[app_id]

    def fail(self, route, *faults):
        """One fault for each of the route's next requests."""
        self._faults[route].extend(faults)

    def release(self):
        """Lets hanging requests be answered, and hangs no more."""
        self._released.set()

    def count(self, route=None):
        return sum(route in (None, request.route) for request in self.requests)

    def respond(self, target):
        """The status, headers and body, or None to drop the connection."""
        address = urlsplit(target)
        route = next((name for path, name in _ROUTES.items() if address.path.startswith(path)), "front page")
        query = dict(parse_qsl(address.query))
        query = json.loads(query["input_json"]) if "input_json" in query else query
        self.requests.append(Request(route, query))
        query = {name: value for name, value in query.items() if not (self.ignores_dates and "date_range" in name)}
        fault = self._faults[route].popleft() if self._faults[route] else self.broken.get(route, self.outage)
        match {"retired": "redirect", "front page": "html"}.get(route, fault):
            case int(status):
                return status, {}, b"<html>Error</html>"
            case (status, seconds):
                return status, {"Retry-After": str(seconds)}, b""
            case "html":
                return 200, {"Content-Type": "text/html"}, _FRONT_PAGE
            case "redirect":
                return 302, {"Location": "/"}, b""
            case "garbage":
                return 200, {}, b'{"response": {"rev\xff\x00'
            case "nothing":
                return 200, {}, b'{"response": {}}' if route == "reviews" else b"{}"
            case "drop":
                return None
            case "hang":
                self._released.wait()
        app_id = query.get("appid") or query.get("appids") or address.path.rpartition("/")[2]
        app = self.apps.get(int(app_id or 0)) or App(int(app_id or 0), "", listed=False)
        reply = {
            "reviews": lambda: _reviews(app, query, fault),
            "news": lambda: {"appnews": {"appid": app.app_id, "newsitems": app.news[::-1]}},
            "details": lambda: {str(app.app_id): _details(app, query)},
            "search": lambda: _search(self.apps.values(), query["term"]),
            "histogram": lambda: _histogram(app),
        }[route]()
        return 200, {"Content-Type": "application/json"}, json.dumps(reply).encode()


def _matching(app, query):
    """Old spellings of the parameters are ignored, as Steam ignores them."""
    found = app.reviews
    if (start := query.get("date_range_start")) and (end := query.get("date_range_end")):
        found = [each for each in found if start <= each["timestamp_created"] <= end]
    if (languages := query.get("languages") or ["english"]) != ["all"]:
        found = [each for each in found if each.get("language", "english") in languages]
    if query.get("purchase_type") != 1:
        bought = query.get("purchase_type") != 2
        found = [each for each in found if (each.get("steam_purchase", True) and not app.free) == bought]
    if query.get("review_type") in (1, 2):
        found = [each for each in found if each["voted_up"] == (query["review_type"] == 1)]
    for start, end in app.off_topic if query.get("filter_offtopic_activity", True) else ():
        found = [each for each in found if not start <= each["timestamp_created"] <= end]
    return found


def _reviews(app, query, fault):
    cursor = "*" if fault == "repeat" else query.get("cursor", "*")
    if cursor != "*" and not cursor.startswith(_CURSOR_START):
        return {"response": {}}
    order = {1: "timestamp_created", 2: "timestamp_updated"}.get(query.get("filter"), "votes_up")

    def key(each):
        return [each.get(order, each["timestamp_created"] if order != "votes_up" else 0), each["recommendationid"]]

    matching = _matching(app, query)
    served = sorted((each for each in matching if not each.get("hidden")), key=key, reverse=True)
    # Helpful order never ends: its first page and its cursor come round again.
    if cursor != "*" and order != "votes_up":
        after = json.loads(base64.b64decode(cursor.removeprefix(_CURSOR_START)))
        served = [each for each in served if key(each) < after]
    page = [] if fault == "empty" else served[: min(query.get("num_per_page") or 20, 100)]
    summary = {"num_reviews": len(page)}
    if query.get("cursor", "*") == "*" and not query.get("review_type"):
        total, positive = len(matching), sum(each["voted_up"] for each in matching)
        label = next(text for least, text in _LABELS if 100 * positive >= least * total)
        summary["review_score_desc"] = label if total >= 10 else f"{total or 'No'} user reviews"
        summary |= {"total_positive": positive, "total_negative": total - positive, "total_reviews": total}
    body = {"query_summary": summary, "cursor": cursor, "total_matching": len(matching)}
    if page:  # the key is absent on an empty page
        body["reviews"] = page
        body["cursor"] = _CURSOR_START + base64.b64encode(json.dumps(key(page[-1])).encode()).decode()
    return {"response": body}


def _details(app, query):
    if not app.listed or (app.us_only and query.get("cc", "").upper() != "US"):
        return {"success": False}
    data = {
        "type": app.type,
        "name": app.name,
        "steam_appid": app.app_id,
        "required_age": "18",
        "is_free": app.free,
        "header_image": f"https://steam.invalid/apps/{app.app_id}/header.jpg",
        "release_date": {"coming_soon": False, "date": f"24 Sep, {app.year}"},
        "content_descriptors": {"ids": [1, 3] if app.adult_only else [2], "notes": None},
    }
    return {"success": True, "data": data | ({"fullgame": {"appid": str(app.parent)}} if app.parent else {})}


def _search(apps, term):
    """By the starts of words. It knows no initials and forgives no typos."""

    def words(text):
        return re.findall(r"\w+", text.lower().replace("'", ""))

    items = [
        {"type": "app", "name": app.name, "id": app.app_id}
        for app in apps
        if app.listed and all(any(own.startswith(word) for own in words(app.name)) for word in words(term))
    ][:10]
    return {"total": len(items), "items": items}


def _histogram(app):
    """In every language, so it does not match the other totals."""
    month = 30 * DAY
    counts = Counter((each["timestamp_created"] // month * month, each["voted_up"]) for each in app.reviews)
    days = [each["timestamp_created"] // DAY * DAY for each in app.reviews] or [0]
    rollups = [
        {"date": date, "recommendations_up": counts[date, True], "recommendations_down": counts[date, False]}
        for date in sorted({date for date, _ in counts})
    ]
    return {
        "success": 1,
        "results": {"start_date": min(days), "end_date": max(days), "rollup_type": "month", "rollups": rollups},
        "past_events": [{"type": 0, "start_date": int(start), "end_date": int(end)} for start, end in app.off_topic],
    }


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # clients give up, and are killed
            super().handle()

    def do_GET(self):
        answer = self.server.steam.respond(self.path)
        status, headers, body = answer or (200, {}, b'{"response": ')
        self.close_connection = answer is None
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body) if answer else 50_000}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def main():
    parser = argparse.ArgumentParser(description="Serves a file of reviews as Steam would, until Ctrl-C.")
    parser.add_argument("path", type=Path, help="JSON Lines in Steam's field names, plain or .gz")
    parser.add_argument("--app-id", type=int, required=True)
    parser.add_argument("--name", required=True)
    parser.add_argument("--port", type=int, default=0)
    options = parser.parse_args()
    with SteamStandin(options.port) as steam, suppress(KeyboardInterrupt):
        steam.add_game(options.app_id, options.name, reviews_in(options.path))
        print("export", *(f"{name}={value}" for name, value in steam.environment.items()), flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
