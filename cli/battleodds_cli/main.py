"""The top of the command: finds the subcommand, and turns errors into exit statuses."""

import importlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

import battleodds

from .failure import Failure, drop_output, end_for_closed_pipe

_GROUPS = ("risk", "allies", "tables")


class _Main(click.Group):
    """Imports a group only when it is called, so that Risk never waits for h5py or joblib."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_GROUPS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _GROUPS:
            return None
        group: click.Group = importlib.import_module(f"{__package__}.{cmd_name}").commands
        return group

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sys.stdout is None:
            raise Failure("standard output is closed", 2)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # for terminals that lack a sign we print
        with _one_line_errors():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with _one_line_errors():
            super().invoke(ctx)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            _flush()
    except battleodds.BattleOddsError as error:
        raise Failure(str(error), 2 if isinstance(error, battleodds.InputError) else 1) from error
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        end_for_closed_pipe()
    except OSError as error:
        raise Failure(str(error), 1) from error


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        drop_output()  # or Python would try again as it exits, and complain
        raise


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(battleodds.__version__, prog_name="battleodds")
def main() -> None:
    """Exact battle odds for Risk and Axis & Allies.

    \b
    Examples:
      battleodds risk odds 30 15 --capital --balanced
      battleodds risk needed 50 --chance 80%
      battleodds allies odds "3 inf, 2 art, 1 ftr" "5 inf, 1 aa"
    """
