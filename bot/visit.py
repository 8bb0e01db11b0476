"""One user's request, from the game that it names to the card that answers it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot import replies
from bot.card import GREEN, Card, button, menu, notice
from bot.cards import insights, summary
from bot.channels import is_age_restricted
from bot.replies import Interaction
from bot.routes import Route, point_key
from gamesum.digest import Digest, Game, Point
from gamesum.errors import GamesumError
from gamesum.render import chart
from gamesum.store.values import AmbiguousGameError, Progress

if TYPE_CHECKING:
    from bot.client import GamesumBot


@dataclass
class Visit:
    interaction: Interaction
    progress: Progress

    @property
    def bot(self) -> "GamesumBot":
        return self.interaction.client

    async def game(self, query: str | int, *, shown_in: object = None) -> Game:
        """Every command and click finds its game here, so that the age rule and the fetch limit hold for all."""
        service, for_adults = self.bot.service, is_age_restricted(shown_in or self.interaction.channel)
        game = await service.rated(await service.resolve(query))
        if (for_adults or not game.restricted) and not await service.is_stored(game):
            self.bot.fetch_limit.spend(self.interaction.user.id, game.app_id)
            game = (await service.summary(game, progress=self.progress)).game
        if game.adult_only is None and not for_adults:
            raise GamesumError(
                "Steam's store is not answering, so I cannot check that game's age rating. "
                "Try again in a few minutes, or in an age-restricted channel."
            )
        if game.adult_only and not for_adults:
            raise GamesumError("That game is adult-only, so I can show it only in an age-restricted channel.")
        return game

    async def search(self, query: str, route: Route) -> Card:
        """Opens `route` for the game that a name means. A tie is put to the user."""
        try:
            game = await self.game(query)
        except AmbiguousGameError as error:
            choices = [(route.to(route.screen, app_id=choice.app_id), choice.label, "") for choice in error.choices]
            return Card(blocks=["Several games fit that name."], controls=menu("Which one do you mean?", choices))
        return await self._screen(game, route.to(route.screen, app_id=game.app_id or 0))

    async def follow(self, route: Route) -> Card:
        if route.screen == "unalert":
            for alert in await self.bot.alerts.of_user(self.interaction.user.id):
                if (alert.app_id, point_key(alert.topic_id)) == (route.app_id, route.point):
                    await self.bot.alerts.cancel(alert)
            return notice("The alert is cancelled.")
        return await self._screen(await self.game(route.app_id), route.to(route.screen, mark=""))

    async def _screen(self, game: Game, route: Route) -> Card:
        service, aspect = self.bot.service, route.aspect or None
        if route.screen == "trend":
            trend = await service.trend(game, aspect, progress=self.progress)
            card = insights.trend_card(trend)
            card.chart = await self.bot.charts.draw(chart.trend_chart, trend)
            return card
        digest = await service.summary(game, period=route.period, aspect=aspect, progress=self.progress)
        await self.bot.answering.turn()  # all who waited for one fetch wake together
        if route.screen == "summary":
            card = summary.digest_card(digest, route)
            card.chart = None if aspect else await self.bot.charts.draw(chart.aspects_chart, digest)
            return card
        if route.screen == "cons":
            return summary.cons_card(digest, route)
        point = next((point for point in digest.pros + digest.cons if point_key(point.id) == route.point), None)
        if point is None:
            raise GamesumError("Newer reviews have moved that point off the digest. Run /summary for the latest.")
        if route.screen == "alert":
            return await self._alert(digest, point, route)
        quotes = await service.reviews_behind(game, point.id, period=route.period, aspect=aspect)
        return summary.reviews_card(digest, point, quotes, route)

    async def _alert(self, digest: Digest, point: Point, route: Route) -> Card:
        if point.status == "gone":
            return notice(f"“{point.label}” has already gone from new reviews of {digest.game.name}.", GREEN)
        topic = next(topic for topic in digest.topics if topic.id == point.id)
        await self.bot.alerts.add(self.interaction.user.id, digest, topic)
        card = notice(
            f"I will send you one direct message when “{point.label}” has measurably fallen in new reviews of "
            f"{digest.game.name}. Keep your direct messages open to me.",
            GREEN,
        )
        card.controls = [button("Cancel this alert", route.to("unalert"))]
        return card


async def respond(
    interaction: Interaction, work: Callable[[Visit], Awaitable[Card]], *, private: bool, in_place: bool = False
) -> None:
    await replies.answer(
        interaction, lambda progress: work(Visit(interaction, progress)), private=private, in_place=in_place
    )


async def on_click(interaction: Interaction) -> None:
    """The answer is for the person who clicked: a shared message never changes under its other readers."""
    data: dict[str, object] = dict(interaction.data or {})
    values = data.get("values")
    chosen = str(values[0] if isinstance(values, list) and values else data.get("custom_id"))
    turns_page = chosen.startswith(("page|", "unalert|"))
    await respond(interaction, lambda visit: visit.follow(Route.parse(chosen)), private=True, in_place=turns_page)
