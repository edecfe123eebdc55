"""New puzzles, for every genre that declares a recipe."""

from genres.kit.generate.difficulty import Difficulty, estimate_seconds
from genres.kit.generate.setter import CannotGenerateError, can_generate, generate

__all__ = ["CannotGenerateError", "Difficulty", "can_generate", "estimate_seconds", "generate"]
