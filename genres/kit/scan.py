"""Genres and variants are found by scanning their package, so nothing registers them."""

import pkgutil
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")


def scan(package: str, kind: type[T]) -> list[T]:
    """Every such value at the top of a module in the package."""
    names = [m.name for m in pkgutil.iter_modules(import_module(package).__path__) if not m.ispkg]
    modules = [import_module(f"{package}.{name}") for name in names]
    return list(dict.fromkeys(v for m in modules for v in vars(m).values() if isinstance(v, kind)))
