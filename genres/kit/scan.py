"""Definitions and the library's modules are found by scanning, so nothing lists them."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""Reads every value as text."""


def modules_in(package: str) -> list[ModuleType]:
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]


@cache
def files_in(folder: str = "") -> dict[str, Path]:
    """The YAML files of a folder of `genres`, by name."""
    return {path.stem: path for path in sorted((Path(__file__).parents[1] / folder).glob("*.yaml"))}


@cache
def load(path: Path) -> Any:
    return yaml.load(path.read_bytes(), _LOADER)
