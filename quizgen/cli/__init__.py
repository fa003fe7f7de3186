"""The `quizgen` command. Each subcommand is the `command` of the module named after it."""

import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from quizgen.errors import QuizgenError, quoted, suggest

COMMANDS = (
    "list",
    "show",
    "grade",
    "new",
    "preview",
    "check",
    "banks",
    "export",
    "lookup",
    "serve",
    "login",
    "keys",
    "links",
    "lti",
    "backup",
    "transfer",
)


class _LazyGroup(click.Group):
    """Imports only the command that is run, and reports every expected error in one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
            return command
        if ctx.resilient_parsing:
            return None
        advice = suggest(cmd_name, COMMANDS)
        raise click.UsageError(f"There is no command {quoted(cmd_name)}. {advice}")

    def main(self, *args: Any, **kwargs: Any) -> NoReturn:
        try:
            status = super().main(*args, **{**kwargs, "standalone_mode": False})
        except click.exceptions.NoArgsIsHelpError as error:
            click.echo(error.format_message())
            status = 0
        except click.ClickException as error:
            _fail(error.format_message(), error.exit_code)
        except QuizgenError as error:
            _fail(str(error))
        except OSError as error:
            _fail(f"{os.fsdecode(error.filename)}: {error.strerror}." if error.filename else error)
        except click.Abort:
            status = 130
        sys.exit(status if isinstance(status, int) else 0)


def warn(message: object, label: str = "Warning") -> None:
    """Print one line on standard error."""
    line = "".join(c if c.isprintable() else "\ufffd" for c in " ".join(str(message).split()))
    click.echo(f"{label}: {line}", err=True)


def _fail(message: object, status: int = 1) -> NoReturn:
    warn(message, "Error")
    sys.exit(status)


@click.group("quizgen", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quizgen", message="%(package)s %(version)s")
def main() -> None:
    """Randomised exercises with exact keys, for teaching AI, ML and reinforcement learning.

    \b
    Examples:
      quizgen list
      quizgen show cnn.conv-layer --seed 7
      quizgen serve
    """
    # Formulas are Unicode, and a redirected stream on Windows is not unless it is told to be.
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
