"""New puzzles, for every genre that declares a recipe."""

from genres.kit.generate.difficulty import Difficulty, standard_seconds
from genres.kit.generate.setter import CannotGenerateError, can_generate, generate

__all__ = ["CannotGenerateError", "Difficulty", "can_generate", "generate", "standard_seconds"]
