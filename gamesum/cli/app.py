"""Gathers the commands, and turns every failure into a message and an exit status."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from gamesum.cli.terminal import tell
from gamesum.errors import GamesumError

# Each module's heading in the help, and its commands.
COMMANDS = {
    "digests": ("Digests", ("demo", "summary", "analyze")),
    "insights": ("Insights", ("compare", "ask", "trend")),
    "evidence": ("Evidence", ("reviews", "explain")),
    "exports": ("Evidence", ("export",)),
    "games": ("Stored games", ("import", "refresh", "list", "remove")),
    "upkeep": ("Upkeep", ("doctor", "backup", "restore", "prune", "forget")),
}
_BAD_SETTINGS = 78  # EX_CONFIG


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"gamesum {version('gamesum')}")
        raise typer.Exit


def _gamesum(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """What a game's Steam reviewers praise and complain about, how many say so, and in whose words.

    \b
    Examples:
      gamesum demo
      gamesum summary "Deep Rock Galactic"
      gamesum summary --file reviews.csv
    """


def build(only: str | None = None) -> typer.Typer:
    """The application. Naming a command leaves the others out, and so saves the time that loading them takes."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_gamesum)
    commands = [(name, module, heading) for module, (heading, names) in COMMANDS.items() for name in names]
    for name, module, heading in [command for command in commands if command[0] == only] or commands:
        function = getattr(import_module(f"gamesum.cli.{module}"), f"{name}_command")
        app.command(name, rich_help_panel=heading)(function)
    return app


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="gamesum")  # it handles a closed pipe itself
    except GamesumError as error:
        from gamesum.settings import SettingsError

        _fail(str(error), _BAD_SETTINGS if isinstance(error, SettingsError) else 1)
    except MemoryError:
        _fail("The memory ran out. Free some, or give fewer reviews at a time.")
    except Exception as error:
        if os.environ.get("GAMESUM_DEBUG"):
            raise
        _fail(
            f"Unexpected {type(error).__name__}: {error}\nRun it again with GAMESUM_DEBUG=1 and report the traceback."
        )


def _fail(message: str, status: int = 1) -> NoReturn:
    tell(f"Error: {message}")
    sys.exit(status)
