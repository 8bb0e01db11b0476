import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamesum.digest import Game
from gamesum.steam import names
from gamesum.store.values import AmbiguousGameError, SteamError, UnknownGameError
from tests.steam_standin import invented_reviews
from tests.stored import another_service, as_reviews, fetched


@pytest.fixture(autouse=True)
def catalogue(steam):
    """The most popular first, as Steam's search has them."""
    steam.add_game(2, "Hades II")
    steam.add_game(3, "Hades Original Soundtrack", type="music", parent=1)
    steam.add_game(1, "Hades")
    steam.add_game(21, "The Witcher 3: Wild Hunt - Blood and Wine", type="dlc", parent=20)
    steam.add_game(20, "The Witcher® 3: Wild Hunt")
    steam.add_game(31, "STAR WARS™ Battlefront™ II", year=2017)
    steam.add_game(30, "Star Wars: Battlefront 2", year=2005)
    steam.add_game(40, "Grand Theft Auto V")
    steam.add_game(41, "Grand Theft Auto: Vice City")
    steam.add_game(50, "Baldur's Gate 3")
    steam.add_game(51, "Baldur's Gate II: Enhanced Edition")
    steam.add_game(60, "Stardew Valley")
    steam.add_game(61, "Terraria")
    steam.add_game(62, "Fallout: New Vegas")
    steam.add_game(63, "Counter Pixel - Go Gun Strike")
    steam.add_game(70, "1849")
    steam.add_game(80, "Tide Runner", us_only=True, adult_only=True)


@pytest.mark.parametrize(
    ("query", "app_id"),
    [
        ("Hades", 1),
        ("  HADES 2 ", 2),
        ("The Witcher 3", 20),
        ("witcher 3 blood and wine", 21),
        ("gta 5", 40),
        ("bg3", 50),
        ("baldurs gate 3", 50),
        ("stardew vally", 60),
        ("stardwe valley", 60),
        ("teraria", 61),
        ("fallout nv", 62),
        ("1849", 70),
        ("60", 60),
        ("https://store.steampowered.com/app/2/Hades_II/?snr=1_7", 2),
        ("store.steampowered.com/agecheck/app/20/", 20),
    ],
)
async def test_a_query_finds_the_right_game(service, query, app_id):
    assert (await service.resolve(query)).app_id == app_id


async def test_namesakes_are_put_to_the_user_with_their_years(service):
    with pytest.raises(AmbiguousGameError) as tie:
        await service.resolve("star wars battlefront ii")
    labels = ["STAR WARS™ Battlefront™ II (2017)", "Star Wars: Battlefront 2 (2005)"]
    assert [choice.label for choice in tie.value.choices] == labels
    assert [choice.label for choice in await service.suggest("battlefront", seconds=60)] == labels


async def test_a_stored_sequel_does_not_answer_for_the_first_game(service, steam):
    await fetched(service, steam, 5, 2, "Hades II")
    assert (await service.resolve("hades")).app_id == 1


async def test_a_game_that_is_not_sold_everywhere_is_described(service):
    game = await service.resolve("tide runner")
    assert (game.app_id, game.adult_only, game.header_image) == (80, True, "https://steam.invalid/apps/80/header.jpg")
    assert not (await service.resolve("hades")).adult_only


@pytest.mark.parametrize("query", ["Quux", "cs go", "999", "store.steampowered.com/app/999", "", "x" * 301, "\0"])
async def test_an_unknown_game_is_an_error(service, query):
    with pytest.raises(UnknownGameError):
        await service.resolve(query)


@pytest.mark.parametrize("fault", [503, 404, "html"])
async def test_an_app_id_works_while_the_store_is_down(service, steam, fault):
    steam.add_game(10, "Harbor Rats", invented_reviews(20))
    steam.broken = dict.fromkeys(("search", "details", "histogram"), fault)
    with pytest.raises(SteamError, match="An app id or a store URL needs no search"):
        await service.resolve("harbor rats")
    game = await service.resolve("10")
    assert (await service.summary(game)).reviews == 20
    steam.broken = {}
    assert (await service.refresh(game)).digest.game.name == "Harbor Rats"


async def test_a_delisted_game_is_found_by_its_reviews(service, steam):
    steam.add_game(10, "Harbor Rats", invented_reviews(3), listed=False)
    assert await service.resolve("10") == Game(10, "App 10")


async def test_a_stored_game_needs_no_steam(service, steam):
    _, game, _ = await fetched(service, steam, 5)
    assert [await service.resolve(query) for query in ("HARBOR RATS!", 10)] == [game, game]
    assert steam.count() == 0
    steam.outage = 503
    assert await service.resolve("harbour rats") == game
    with pytest.raises(UnknownGameError, match="Did you mean Harbor Rats"):
        await service.resolve("harbour rats", stored_only=True)


@pytest.mark.parametrize(("text", "app_id"), [("gta 5", 40), ("bg3", 50), ("stardw", 60), ("hades", 1), ("witch", 20)])
async def test_autocomplete_forgives_typos_and_abbreviations(service, text, app_id):
    choices = await service.suggest(text, seconds=60)
    assert choices[0].app_id == app_id
    assert 3 not in [choice.app_id for choice in choices]


@pytest.mark.parametrize("fault", ["hang", 503, "garbage", (429, 300)])
async def test_autocomplete_answers_from_what_is_stored_when_steam_does_not(service, steam, fault):
    await service.import_reviews(Game(10, "Deep Harbor Rats"), as_reviews(invented_reviews(2)))
    await service.suggest("", seconds=60)
    steam.outage = fault
    for text in ("dhr", "deep harbr rats"):
        assert [choice.app_id for choice in await service.suggest(text, seconds=0.3)] == [10]


async def test_autocomplete_offers_no_stored_adult_game(service, steam):
    await fetched(service, steam, 2, adult_only=True)
    await fetched(service, steam, 2, 11, "Harbor Cats")
    async with another_service() as other:
        assert [choice.app_id for choice in await other.suggest("", seconds=60)] == [11]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(min_size=1, max_size=60).filter(str.strip))
def test_any_name_fits_itself_exactly_and_can_be_searched_for(name):
    title = names.Title(1, name)
    assert names.ranked(name, [title]) == [(names.Fit.EXACT, title)]
    assert all(term for terms in names.search_terms(name) for term in terms)
    assert names.app_id_in(name) is None or any(map(str.isdigit, name))


@pytest.mark.parametrize("query", ["10", "Harbor Rats"])
@pytest.mark.parametrize(("listed", "adult_only"), [(True, True), (True, False), (False, False)])
@pytest.mark.parametrize("by_refresh", [False, True])
async def test_a_game_is_restricted_until_the_store_answers(
    service, steam, database_url, query, listed, adult_only, by_refresh
):
    app = steam.add_game(10, "Harbor Rats", invented_reviews(3), adult_only=adult_only)
    steam.broken["details"] = 503
    game = (await service.summary(await service.resolve(query))).game
    assert game.adult_only is None and (await service.rated(game)).restricted
    assert 10 not in [choice.app_id for choice in await service.suggest("", seconds=60)]
    steam.broken, app.listed = {}, listed
    await (service.refresh(game) if by_refresh else service.rated(game))
    assert (await service.resolve(10)).restricted == (await service.summary(game)).game.restricted == adult_only


@pytest.mark.parametrize("fault", [400, "nothing"])
async def test_steams_other_answers_about_an_unknown_app_are_no_outage(service, steam, fault):
    steam.broken["reviews"] = fault
    assert (await service.resolve("1849")).app_id == 70
    steam.broken["search"] = 404
    with pytest.raises(UnknownGameError, match="no app 999"):
        await service.resolve("999")
