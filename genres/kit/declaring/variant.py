"""A variant: a name for a few rules that any genre may add. Each is a file in `genres/variants`."""

from functools import cache

from genres.kit.scan import files_in, load
from genres.kit.value import Value


class Variant(Value):
    name: str
    rules: tuple[str, ...]
    words: str = ""
    """A pattern for what else setters say of it, in a link's title and rules text."""

    @property
    def diagonals(self) -> bool:
        """It is shown by a line along each long diagonal."""
        return any("diagonal" in rule for rule in self.rules)


@cache
def every_variant() -> dict[str, Variant]:
    files = {name: load(path) for name, path in files_in("variants").items()}
    return {n: Variant(n, tuple(file["rules"]), file["words"]) for n, file in files.items()}
