"""Every public name, with its arguments. At a release, keep them for all later ones to offer:

python -m tests.surface >tests/fixtures/surface-COMMIT.txt
"""

import ast
import inspect
import pkgutil
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from importlib import import_module


def arguments(thing):
    """As in `["db", "which=", "*", "page="]`, where `=` marks a default. None if it takes none."""
    thing = getattr(thing, "callback", thing)  # A slash command.
    routine = inspect.isroutine(thing) or isinstance(thing, partial)
    if not routine and (not inspect.isclass(thing) or issubclass(thing, Enum)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):  # A cached property, or the heir of a built-in.
        return None
    found = []
    for p in parameters:
        if p.kind is p.KEYWORD_ONLY and "*" not in found:
            found.append("*")
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            found += ["...="] if p.kind is p.VAR_KEYWORD else ["...=", "*"]
        else:
            found.append(p.name + "=" * (p.default is not p.empty))
    return found


def field_names(cls):
    return [field.name for field in fields(cls)] if is_dataclass(cls) else []


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if hasattr(node, "name"):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (n.id for n in ast.walk(target) if isinstance(n, ast.Name))
    yield from getattr(module, "__all__", ())


def _names(module):
    for name in dict.fromkeys(_defined_in(module)):
        yield name, (thing := getattr(module, name))
        if inspect.isclass(thing) and thing.__module__ == module.__name__:
            for member in dict.fromkeys([*field_names(thing), *vars(thing)]):
                own = None if member in field_names(thing) else getattr(thing, member, None)
                yield f"{name}.{member}", own


if __name__ == "__main__":
    for top in map(import_module, ("bot", "genres")):
        below = pkgutil.walk_packages(top.__path__, f"{top.__name__}.")
        for module in (top, *(import_module(found.name) for found in below)):
            for name, thing in _names(module):
                if not any(part.startswith("_") for part in name.split(".")):
                    print(module.__name__, name, *arguments(thing) or ())
