"""`minutebook COMMAND ...` runs a command; `minutebook [FILE...]` opens the window."""

import atexit
import gc
import io
import sys
from importlib import import_module
from pathlib import Path

# Each module of `app.commands`, with its commands. Only the one asked for is imported.
COMMANDS = {
    "process": ("process", "parse", "resume"),
    "packet": ("mindmap", "review"),
    "correct": ("rename-speaker",),
    "send": ("export", "summary", "recipe"),
    "library": ("list", "search", "ask", "actions", "add", "delete", "collections"),
    "evidence": (
        *("inspect", "preview", "read", "route", "sources"),
        *("probe", "estimate", "run", "manifest"),
    ),
    "batch": ("batch-preview", "batch-read", "watch"),
    "doctor": ("doctor", "customize"),
    "models": ("models",),
    "mcp": ("mcp",),
    "log": ("log",),
}


def main() -> None:
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if not arguments or _names_a_file(arguments[0]):
        from app.window import open_window

        sys.exit(open_window([Path(argument) for argument in arguments]))
    # A short command would spend much of its time looking for garbage that is not there.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    run()


def run(given: list[str] | None = None) -> None:
    """Left to take the program's own arguments, Typer expands `*.vtt` as Windows' shells do not."""
    import typer

    arguments = given or sys.argv[1:]
    program = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @program.callback()
    def minutebook(
        version: bool = typer.Option(
            False, "--version", help="Print the version.", is_eager=True, callback=_print_version
        ),
    ) -> None:
        """Minutes that you can trust, made on your own machine.

        With no command, or with files, Minutebook opens its window.
        """
        from core.storage.temporary import remove_abandoned

        remove_abandoned()

    asked = [module for module, names in COMMANDS.items() if arguments[0] in names]
    for module in asked or COMMANDS:
        program.add_typer(import_module(f"app.commands.{module}").commands)
    wants_envelope = "--json" in arguments or "--envelope" in arguments
    try:
        sys.exit(program(given, prog_name="minutebook", standalone_mode=not wants_envelope) or 0)
    except typer.TyperException as error:
        from app.output import refuse_arguments

        refuse_arguments(arguments[0], error.format_message(), compact="--compact" in arguments)


def _names_a_file(argument: str) -> bool:
    if argument.startswith("-") or any(argument in names for names in COMMANDS.values()):
        return False
    return "." in argument or Path(argument).exists()


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"Minutebook {version('minutebook')}")
        sys.exit(0)
