"""Finds commands in `catalog`, importing only the module that is asked for."""

import os
from functools import cache
from importlib import import_module
from typing import Any

from sayso.commands import catalog
from sayso.commands.framework.declaration import Command
from sayso.commands.framework.doors import Door


@cache
def module_names(folder: str) -> tuple[str, ...]:
    """The modules and packages in `folder`, spelled as commands."""
    files = sorted(os.listdir(folder))
    return tuple(f.removesuffix(".py").replace("_", "-") for f in files if f[0] not in "_.")


def names() -> tuple[str, ...]:
    """The first words of all commands."""
    return module_names(catalog.__path__[0])


def family(name: str) -> tuple[Command[Any], ...]:
    """The commands that start with the word `name`, the default one first."""
    if name not in names():
        return ()
    return tuple(import_module(f"{catalog.__name__}.{name.replace('-', '_')}.command").COMMANDS)


def find(name: str) -> Command[Any] | None:
    """The command with this whole name, such as `trash restore`."""
    return next((found for found in family(name.partition(" ")[0]) if found.name == name), None)


def offered_at(door: Door) -> list[Command[Any]]:
    return [command for name in names() for command in family(name) if door in command.doors]
