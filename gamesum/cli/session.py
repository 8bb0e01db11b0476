"""The service, for commands that do one thing after another."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import TypeVar

import typer

from gamesum.cli.terminal import ProgressBar, can_ask, tell
from gamesum.digest import Game
from gamesum.service import Service
from gamesum.settings import Settings
from gamesum.store.values import AmbiguousGameError

T = TypeVar("T")


class Session:
    def __init__(self, runner: asyncio.Runner, service: Service) -> None:
        self._runner = runner
        self.service = service
        self.progress = ProgressBar()

    def wait(self, work: Awaitable[T]) -> T:
        """Ctrl-C cancels the work. Its progress bar is gone before anything else is printed."""

        async def awaited() -> T:
            return await work

        with self.progress:
            return self._runner.run(awaited())

    def resolve(self, query: str, *, stored_only: bool = False) -> Game:
        """A tie is put to the user. Where nobody can answer, the error lists the app ids."""
        try:
            return self.wait(self.service.resolve(query, stored_only=stored_only))
        except AmbiguousGameError as tie:
            if not can_ask():
                raise
            choices = {str(number): choice for number, choice in enumerate(tie.choices, 1)}
        tell(f'"{query}" could mean several games:')
        for number, choice in choices.items():
            tell(f"{number}. {choice.label} (app {choice.app_id})")
        while (answer := typer.prompt("Which one", err=True).strip()) not in choices:
            tell(f"Give a number from 1 to {len(choices)}.")
        return self.wait(self.service.resolve(choices[answer].app_id, stored_only=stored_only))

    def settle(self) -> None:
        """Finishes the refresh that began behind an old summary, which is on the screen by now."""
        if self.service.busy:
            self.progress("Refreshing for next time (Ctrl-C skips it)")
        for failure in self.wait(self.service.settle()):
            tell(f"Warning: this is the stored summary, and refreshing it failed. {failure}")


@contextmanager
def opened() -> Iterator[Session]:
    service = Service(Settings.from_environment())
    with asyncio.Runner() as runner:
        session, stack = Session(runner, service), AsyncExitStack()
        try:
            session.wait(stack.enter_async_context(service))
            yield session
            session.settle()
        finally:
            session.wait(stack.aclose())
