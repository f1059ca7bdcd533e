"""Give a command the flags of a group of options that the library declares."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import typer

from kg import BUILT_IN_METHODS, DeclaredOption, UsageError, declared_options

Command = TypeVar("Command", bound=Callable[..., None])


def with_options(group: type) -> Callable[[Command], Command]:
    """The command receives their values as `**options`, ready for `Graph`."""

    def add_flags(command: Command) -> Command:
        signature = inspect.signature(command)
        *own, _ = signature.parameters.values()
        flags = [_parameter(option) for option in declared_options(group)]
        vars(command)["__signature__"] = signature.replace(parameters=[*own, *flags])
        return command

    return add_flags


def _parameter(option: DeclaredOption) -> inspect.Parameter:
    flag = "--" + option.flag.replace("_", "-")
    kind, default, help = option.type, option.default, option.help
    settings: dict[str, Any] = {"metavar": option.metavar, "parser": option.parse}
    if default is True:
        flag += f"/--no-{flag.removeprefix('--')}"
    elif kind == Sequence[str]:
        kind, default, help = list[str] | None, None, f"{help} May be repeated."
    elif Mapping[str, str] in get_args(kind):
        kind = list[str] | None
    elif os.PathLike[str] in get_args(kind):
        kind = Path | None
        settings |= {"exists": True, "dir_okay": False}
    elif option.name == "method":
        help += f" One of {', '.join(BUILT_IN_METHODS)}, or a plugin's."
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[kind, typer.Option(flag, help=help, **settings)],
    )


def pairs(items: list[str] | None, flag: str) -> dict[str, str]:
    """The values of a flag that is given as KEY=VALUE."""
    found = {}
    for item in items or []:
        key, equals, value = item.partition("=")
        if not key.strip() or not equals:
            raise UsageError(f"Write {flag} as KEY=VALUE, not {item!r}.")
        found[key.strip()] = value
    return found
