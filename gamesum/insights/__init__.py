"""What a game's read reviews say beyond its digest. Every function is pure, and the time is passed in.

`values` holds the results and `wording` their sentences; neither imports numpy. Below, `digest` is the game's all-time
digest and `entries` are all of its entries, those set aside too.

    status.annotate(digest, entries, patches, now) -> Digest           statuses on the cons, notes on review bombs
    periods.period_digest(digest, entries, period, patches, now, aspect=None) -> Digest
    news.news_since(digest, entries, since, now, looked=0) -> News
    news.complaint_fall(digest, entries, topic, since, now) -> Change | None
    trend.trend(digest, entries, patches, now, aspect=None) -> Trend
    compare.compare(game, entries, other_game, other_entries) -> Comparison
    ask.ask(game, entries, question) -> Answer
"""
