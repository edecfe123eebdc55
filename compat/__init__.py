"""Keeps released names importable after they move. `aliases.toml` says where each one went."""

import sys
import tomllib
from collections.abc import Sequence
from functools import partial
from importlib import import_module, resources
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType

ALIASES: dict[str, dict[str, str]] = tomllib.loads(
    resources.files(__name__).joinpath("aliases.toml").read_text(encoding="utf-8")
)


class _Aliases(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in ALIASES:
            return None
        if "*" in ALIASES[name]:
            return ModuleSpec(name, self)
        if spec := PathFinder.find_spec(name, path):
            spec.loader_state, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        name, names = module.__name__, ALIASES[module.__name__]
        if names.keys() == {"*"}:
            sys.modules[name] = import_module(names["*"])
            return
        vars(module)["__getattr__"] = partial(_follow, name)
        if module.__spec__ and (own := module.__spec__.loader_state):
            module.__spec__.loader = module.__loader__ = own
            own.exec_module(module)


def _follow(module: str, name: str) -> object:
    names = ALIASES[module]
    if name in names:
        return resolve_name(names[name])
    if "*" in names and not name.startswith("__"):
        return getattr(import_module(names["*"]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


sys.meta_path.insert(0, _Aliases())
