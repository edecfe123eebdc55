"""Frozen values as JSON columns."""

from functools import cache, lru_cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


def dump(value: object) -> str:
    return _adapter(cast(Any, type(value))).dump_json(value).decode()


def load(kind: type[T], text: str) -> T:
    return cast(T, _load(cast(Any, kind), text))


@lru_cache(maxsize=512)
def _load(kind: Any, text: str) -> object:
    # Cached by the text itself, which no rollback or second process can make stale.
    return _adapter(kind).validate_json(text)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
