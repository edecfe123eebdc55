"""The base of the kit's building blocks."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """Every subclass is a dataclass that compares, hashes and pickles by its fields.

    Only mypy holds it frozen. Writing those methods out for each of some hundreds of classes would
    add a fifth of a second to every command.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _identity: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or else a slow one is made.
        inherits = hasattr(cls, "_identity") and "__post_init__" not in vars(cls)
        if not inherits or vars(cls).get("__annotations__"):
            dataclass(eq=False, repr=False)(cls)
            cls._identity = attrgetter("__class__", *(each.name for each in fields(cls)))

    def __eq__(self, other: object) -> bool:
        identity = type(self)._identity
        return type(other) is type(self) and identity(self) == identity(other)

    def __hash__(self) -> int:
        return hash(type(self)._identity(self))

    def __repr__(self) -> str:
        own = (repr(getattr(self, each.name)) for each in fields(self))
        return f"{type(self).__name__}({', '.join(own)})"
