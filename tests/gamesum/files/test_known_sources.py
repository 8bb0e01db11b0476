"""The layouts of well-known data sets and scrapers, filled with invented reviews."""

import pytest

NOON = 1706702400  # on 31 January 2024
MIDNIGHT = NOON - 12 * 3600
# Each holds one review that recommends its game and one that does not, and gives what the first one should yield.
SOURCES = {
    "scores of plus and minus one": (
        "app_id,app_name,review_text,review_score,review_votes\n10,Moss,Fun,1,1\n10,Moss,Dull,-1,0\n",
        {"votes_up": 1},
    ),
    "Python 2 dictionaries": (
        "{u'username': u'a', u'hours': 0.5, u'product_id': u'10', u'date': u'2024-01-31', u'text': u'Fun', "
        "u'recommended': True}\n{u'product_id': u'10', u'text': u'Dull', u'recommended': False}\n",
        {"playtime_minutes": 30, "created": MIDNIGHT},
    ),
    "dictionaries by reviewer": (
        "{'user_id': 'a', 'reviews': [{'funny': '', 'posted': 'Posted January 31, 2024.', 'item_id': '10', "
        "'helpful': '15 of 20 people (75%) found this review helpful', 'recommend': True, 'review': 'Fun'}]}\n"
        "{'user_id': 'b', 'reviews': []}\n"
        "{'user_id': 'c', 'reviews': [{'item_id': '10', 'recommend': False, 'review': 'Dull'}]}\n",
        {"votes_up": 15, "created": MIDNIGHT},
    ),
    "a shop, where vote is a count": (
        f'{{"overall": 5.0, "vote": "2", "asin": "B01", "reviewText": "Fun", "unixReviewTime": {NOON}}}\n'
        '{"overall": 1.0, "vote": "1,204", "asin": "B01", "reviewText": "Dull", "summary": "One Star"}\n',
        {"created": NOON},
    ),
    "a shop's unquoted tabs": (
        "customer_id\treview_id\tproduct_title\tstar_rating\thelpful_votes\treview_headline\treview_body\treview_date\n"
        '7\tR1\tMoss\t5\t3\t"Wow" indeed\tFun\t2024-01-31\n8\tR2\tMoss\t2\t0\tMeh\tDull\t2024-01-31\n',
        {"id": "R1", "votes_up": 3, "created": MIDNIGHT},
    ),
    "a developer console": (
        "Package Name,Reviewer Language,Review Submit Date and Time,Star Rating,Review Title,Review Text\n"
        "a.b,en,2024-01-31T12:00:00Z,5,,Fun\na.b,en,2024-01-31T12:00:00Z,1,,Dull\n".encode("utf-16"),
        {"language": "english", "created": NOON},
    ),
    "scores out of ten": (
        ",Title,Platform,Userscore,Comment,Username\n0,Moss,PC,10,Fun,a\n1,Moss,PC,3,Dull,b\n",
        {"created": None},
    ),
    "a spreadsheet made by hand": (
        "Review,Recommended or Not Recommended,Date Timestamp Created,Playtime (h)\n"
        "Fun,Recommended,1/31/2024,2\nDull,Not Recommended,1/31/2024,1\n",
        {"created": MIDNIGHT, "playtime_minutes": 120},
    ),
    "the store page, scraped": (
        "review,hours_played,helpful,funny,recommendation,date,game_name,username\n"
        'Fun,"1,000.5","1,152",13,Recommended,"31 January, 2024",Moss,"a\n7 products in account"\n'
        'Dull,0.3,0,0,Not Recommended,"January 31, 2024",Moss,b\n',
        {"playtime_minutes": 60030, "votes_up": 1152, "created": MIDNIGHT},
    ),
}


@pytest.mark.parametrize("source", SOURCES)
def test_known_sources(read, source):
    content, expected = SOURCES[source]
    contents = read(content)
    assert [(review.text, review.voted_up) for review in contents.reviews] == [("Fun", True), ("Dull", False)]
    assert {name: getattr(contents.reviews[0], name) for name in expected} == expected
    assert contents.unreadable == []


@pytest.mark.parametrize("value", ["print('run')", "{1, 2}", "b'x'", "[" * 5000, "-" * 50_000 + "1", "{[]: 1}"])
def test_a_printed_dictionary_holds_only_plain_values(read, capsys, value):
    contents = read(f"{{'text': 'Fun'}}\n{{'text': 'Dull', 'x': {value}}}\n")
    assert ([problem.place for problem in contents.unreadable], capsys.readouterr().out) == (["line 2"], "")
