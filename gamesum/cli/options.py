"""The arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from gamesum.aspects import ASPECT_TITLES, aspect_or_term
from gamesum.cli.terminal import Format, tell
from gamesum.insights.values import Period
from gamesum.render.escaping import plain

if TYPE_CHECKING:
    from gamesum.files import ReviewFile

_GAME_HELP = "A name, an app id or a store URL."
_FILE_HELP = "CSV, TSV, JSON, JSON Lines or xlsx, plain or gzipped."
_ASPECTS = [aspect for aspect in ASPECT_TITLES if aspect != "overall"]
_FILES = "Reading a file"


def _known_aspect(name: str | None) -> str | None:
    if name is not None and name.lower() not in _ASPECTS:
        raise typer.BadParameter(f"{name!r} is not an aspect. Choose from {', '.join(_ASPECTS)}.")
    return name and name.lower()


def _png_path(path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".png":  # which also keeps a slip from overwriting a file of reviews
        raise typer.BadParameter("the chart is a PNG picture, so its name must end in .png.")
    return path


GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=_GAME_HELP)]
GameUnlessFile = Annotated[str | None, typer.Argument(metavar="GAME", help=_GAME_HELP, show_default=False)]
GamesArgument = Annotated[list[str] | None, typer.Argument(metavar="GAME...", help=_GAME_HELP, show_default=False)]
PathArgument = Annotated[Path, typer.Argument(metavar="PATH", help=_FILE_HELP)]
FileOption = Annotated[
    Path | None, typer.Option("--file", metavar="PATH", help=f"Reviews to read instead of GAME's: {_FILE_HELP}")
]
FormatOption = Annotated[Format, typer.Option("--format", "-f", help="How to print the result.")]
PeriodOption = Annotated[Period, typer.Option(help="All time, the last 30 days, or since the last patch.")]
AspectOption = Annotated[
    str | None, typer.Option(callback=_known_aspect, metavar="NAME", help=f"One of {', '.join(_ASPECTS)}.")
]
AspectOrTermOption = Annotated[
    str | None,
    typer.Option(
        callback=lambda text: None if text is None else aspect_or_term(text),
        metavar="NAME",
        help=f"One of {', '.join(_ASPECTS)}; or a thing that the game's reviewers name, such as netcode.",
    ),
]
ChartOption = Annotated[Path | None, typer.Option(callback=_png_path, metavar="PNG", help="Also save the chart here.")]


def words_argument(name: str, meaning: str) -> Any:
    """A game that --file stands in for, and then one more argument. `game_and_rest` parts them."""
    return typer.Argument(metavar=f"[GAME] {name}", help=f"The game, unless --file is given, and then {meaning}.")


def game_and_rest(words: list[str], file: Path | None, name: str) -> tuple[str | None, str]:
    game, rest = (None, words) if file else (words[0], words[1:])
    if len(rest) != 1 or not rest[0].strip():
        before = "after --file PATH" if file else "after the GAME"
        raise typer.BadParameter(f"give one {name} {before}. Put quotes around anything that holds a space.")
    return game, rest[0].strip()


def _file_option(flag: str, metavar: str, text: str, **settings: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=_FILES, show_default=False, **settings)


def _app_id(number: int | None) -> int | None:
    if number is not None and not 0 < number < 2**31:
        raise typer.BadParameter("an app id is the number in a store page's address, such as 1145360.")
    return number


class FileOptions(NamedTuple):
    app_id: Annotated[
        int | None, _file_option("--app-id", "N", "The game's app id, unless the file gives it.", callback=_app_id)
    ] = None
    name: Annotated[str | None, _file_option("--name", "TEXT", "The game's name, unless the file gives it.")] = None
    column: Annotated[
        list[str] | None,
        _file_option("--column", "FIELD=COLUMN", "Where a field is, by name or number: text=Comment. Repeatable."),
    ] = None
    which_game: Annotated[str | None, _file_option("--game", "NAME", "Which of the file's games, or its app id.")] = (
        None
    )
    dates: Annotated[
        Literal["day-first", "month-first"] | None,
        _file_option("--dates", "day-first|month-first", "How to read 03/04."),
    ] = None
    scale: Annotated[float | None, _file_option("--scale", "N", "The best possible rating: 5, 10, 100.")] = None
    sheet: Annotated[str | None, _file_option("--sheet", "NAME", "Which sheet of a workbook.")] = None
    encoding: Annotated[str | None, _file_option("--encoding", "NAME", "For text that is not Unicode: cp1252.")] = None

    def read(
        self, path: Path, *, all_games: bool = False, measured: Callable[[int], None] = lambda _: None
    ) -> "ReviewFile":
        """The file's reviews. What was left out of them is reported."""
        from msgspec.structs import replace

        from gamesum.files import read_reviews

        columns = {}
        for pair in self.column or ():
            field, equals, column = pair.partition("=")
            if not equals:
                raise typer.BadParameter(f"{pair!r} is not FIELD=COLUMN, such as text=Comment.", param_hint="--column")
            columns[field.strip().lower()] = column
        contents = read_reviews(
            path,
            columns=columns,
            game=self.which_game,
            all_games=all_games and self.which_game is None,
            dates=self.dates,
            scale=self.scale,
            sheet=self.sheet,
            encoding=self.encoding,
            measured=measured,
        )
        for warning in contents.warnings:
            tell(f"Warning: {warning}")
        if self.app_id and contents.app_id not in (None, self.app_id):
            tell(f"Warning: the file gives app {contents.app_id}, and is taken as app {self.app_id}.")
        return replace(contents, app_id=self.app_id or contents.app_id, name=plain(self.name or contents.name or ""))


def with_file_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offers each field of FileOptions as an option, and hands them to the command as its `options`."""

    @functools.wraps(command)
    def gathering(**arguments: Any) -> None:
        options = FileOptions(*map(arguments.pop, FileOptions._fields))
        command(**arguments, options=options)

    own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "options"]
    shared = inspect.signature(FileOptions).parameters.values()
    parameters = [*own, *(parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shared)]
    vars(gathering)["__signature__"] = inspect.Signature(parameters)
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return gathering
