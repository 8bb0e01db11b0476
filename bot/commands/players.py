"""The commands that anyone may use, anywhere."""

from typing import Any, cast

from discord import app_commands

from bot.card import Card, notice
from bot.cards.insights import answer_card, comparison_card
from bot.commands.options import ASPECTS, GAME, PRIVATE, GameName, suggest_aspects, suggest_games
from bot.replies import Interaction
from bot.routes import Route
from bot.visit import Visit, respond
from gamesum.aspects import aspect_or_term
from gamesum.insights.values import PERIOD_TITLES, Period
from gamesum.posts import limits
from gamesum.render.chart import comparison_chart
from gamesum.render.wording import counted

_ASPECT_OR_TERM = "Look at one aspect only, or at one thing that reviewers name"
_PERIODS = [app_commands.Choice(name=title, value=str(period)) for period, title in PERIOD_TITLES.items()]

_HELP = f"""\
I read a game's Steam reviews and count what players praise and complain about. Every quote is verbatim and linked.
### For everyone
`/summary game` The pros and cons. Narrow them to a period, an aspect or a thing in the game; the menu opens the \
reviews behind each count.
`/compare game other` Two games, aspect by aspect.
`/ask game question` How many reviewers say yes and no: “is it fun solo?”
`/trend game` How opinion has moved, against patches and review bombs.
**Tell me when it's fixed**, under a digest, sends you one direct message when a complaint has fallen.
`/forget` Deletes all that I store about you.
### With Manage Server
`/digest add` Posts a game's digest daily or weekly, when there is news.
`/digest list`, `/digest preview` and `/digest remove` look after those posts.
### Limits
{limits.NEW_GAMES_PER_HOUR} new games an hour and {limits.ALERTS_PER_USER} alerts for each person, and \
{limits.SUBSCRIPTIONS_PER_SERVER} digests for each server. I read English reviews only. Adult-only games appear only \
in age-restricted channels."""


@app_commands.command(description="What Steam reviewers praise and complain about")
@app_commands.describe(game=GAME, period="Which reviews to read", aspect=_ASPECT_OR_TERM, private=PRIVATE)
@app_commands.choices(period=_PERIODS)
@app_commands.autocomplete(game=suggest_games, aspect=suggest_aspects)
async def summary(
    interaction: Interaction, game: GameName, period: str = "all", aspect: str = "", private: bool = False
) -> None:
    async def work(visit: Visit) -> Card:
        return await visit.search(game, Route("summary", 0, cast(Period, period), aspect and aspect_or_term(aspect)))

    await respond(interaction, work, private=private)


@app_commands.command(description="How opinion on a game has moved, and why")
@app_commands.describe(game=GAME, aspect="Follow one aspect", private=PRIVATE)
@app_commands.choices(aspect=ASPECTS)
@app_commands.autocomplete(game=suggest_games)
async def trend(interaction: Interaction, game: GameName, aspect: str = "", private: bool = False) -> None:
    await respond(interaction, lambda visit: visit.search(game, Route("trend", 0, aspect=aspect)), private=private)


@app_commands.command(description="Two games, aspect by aspect")
@app_commands.describe(game=GAME, other="The game to compare it with", private=PRIVATE)
@app_commands.autocomplete(game=suggest_games, other=suggest_games)
async def compare(interaction: Interaction, game: GameName, other: GameName, private: bool = False) -> None:
    async def work(visit: Visit) -> Card:
        first, second = await visit.game(game), await visit.game(other)
        comparison = await visit.bot.service.compare(first, second, progress=visit.progress)
        card = comparison_card(comparison)
        card.chart = await visit.bot.charts.draw(comparison_chart, comparison)
        return card

    await respond(interaction, work, private=private)


@app_commands.command(description="Put a yes-or-no question to a game's reviews")
@app_commands.describe(game=GAME, question="Such as: does it run on Steam Deck?", private=PRIVATE)
@app_commands.autocomplete(game=suggest_games)
async def ask(
    interaction: Interaction, game: GameName, question: app_commands.Range[str, 1, 200], private: bool = False
) -> None:
    async def work(visit: Visit) -> Card:
        return answer_card(await visit.bot.service.ask(await visit.game(game), question, progress=visit.progress))

    await respond(interaction, work, private=private)


@app_commands.command(description="Delete all that this bot stores about you")
async def forget(interaction: Interaction) -> None:
    async def work(visit: Visit) -> Card:
        deleted = await visit.bot.alerts.forget(interaction.user.id)
        if not deleted:
            return notice("I store nothing about you.")
        return notice(f"Deleted {counted(deleted, 'alert')}. I now store nothing about you.")

    await respond(interaction, work, private=True)


@app_commands.command(name="help", description="What this bot can do")
async def explain(interaction: Interaction) -> None:
    async def work(_: Visit) -> Card:
        return Card(title="gamesum", blocks=[_HELP])

    await respond(interaction, work, private=True)


COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (summary, compare, ask, trend, forget, explain)
