"""What every command shares: the shape of its help, and common options."""

import inspect
import os
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO, TypeVar, cast

import click

from railbird.amounts import read_amount, read_count, read_odds, read_probability
from railbird.errors import InputError, read_as

INTERRUPTED = 130

Run = TypeVar("Run", bound=Callable[..., Any])


class ExamplesFirst(click.Command):
    """Help that opens with the docstring's examples, unwrapped."""

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        about, heading, examples = inspect.cleandoc(self.help or "").partition("Examples:")
        summary, _, details = about.partition("\n\n")
        formatter.write(f"\n{summary}\n\n{heading}{examples}\n")
        if details.strip():
            formatter.write_paragraph()
            formatter.write_text(details)


class Commands(ExamplesFirst, click.Group):
    """Finds a command as `run` in its module, which is loaded only then."""

    def __init__(self, *arguments: Any, modules: Mapping[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules.get(cmd_name)
        return import_module(f"railbird.cli.{module}").run if module else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # Click suggests only commands that are already loaded
            raise click.NoSuchCommand(error.command_name, possibilities=self._modules, ctx=ctx) from None


class Reader(click.ParamType[Any]):
    """An option's text, read by a function that raises `InputError`."""

    def __init__(self, name: str, read: Callable[[str], Any]) -> None:
        self.name, self._read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        return read_as(max(param.opts, key=len) if param else self.name, self._read, value)


class Destination(Reader):
    """The name of a file that the command will save."""


class _Unbreakable:
    """A stream that drops what is written once its reader has gone."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except BrokenPipeError:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
        return len(text)


class _Command(ExamplesFirst):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click would keep the last value and drop the others without a word.
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            single = isinstance(option, click.Option) and not (
                option.multiple or option.is_flag or option.count
            )
            if single and given.count(option) > 1 and not ctx.resilient_parsing:
                raise InputError(f"{max(option.opts, key=len)} is given more than once, but takes one value")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        named = [ctx.params.get(str(each.name)) for each in self.params if isinstance(each.type, Destination)]
        files = [os.path.realpath(name) for name in named if name]
        for file in files:
            if files.count(file) > 1:
                raise InputError(f"two results would be saved as {Path(file).name!r}: give each a name")
        if not files:
            status = super().invoke(ctx)
            sys.stdout.flush()  # here Click takes a closed pipe quietly; at exit Python would complain
            return status
        # `| head` must not cost the files, which are saved after the printing.
        out, err = (cast(TextIO, _Unbreakable(stream)) for stream in (sys.stdout, sys.stderr))
        with redirect_stdout(out), redirect_stderr(err):
            return super().invoke(ctx)


def command(function: Callable[..., None]) -> click.Command:
    return click.command(cls=_Command)(function)


def together(*options: Callable[[Any], Any]) -> Callable[[Run], Run]:
    """One decorator for several options, which help lists in this order."""

    def add(function: Run) -> Run:
        for option in reversed(options):
            function = option(function)
        return function

    return add


PROBABILITY, ODDS = Reader("P", read_probability), Reader("O", read_odds)
AMOUNT, COUNT = Reader("AMOUNT", lambda text: float(read_amount(text))), Reader("N", read_count)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, unrounded.")
board_option = click.option("--board", "-b", default="", metavar="CARDS", help="The board, such as 2c7dJh.")
dead_option = click.option(
    "--dead", "-d", default="", metavar="CARDS", help="Cards that are out of the deck."
)
seed_option = click.option("--seed", type=int, metavar="S", help="Makes a sampled result repeatable.")
threads_option = click.option(
    "--threads", type=int, metavar="T", help="Threads to use; by default every core."
)
