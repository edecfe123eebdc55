"""What a solve earns. Each share is to the nearest point, with a half rounded up."""

from bot.core.content import Standard
from bot.core.record.contests import Puzzle
from bot.core.settings import Settings


def points_for(puzzle: Puzzle, standard: Standard | None, wrong: int) -> int:
    return max(0, puzzle.points + bonus(puzzle, standard) - forfeit(puzzle, wrong))


def bonus_percent(terms: Settings, standard: Standard | None) -> int:
    return {
        Standard.GRANDMASTER: terms.grandmaster_bonus,
        Standard.MASTER: terms.master_bonus,
        Standard.EXPERT: terms.expert_bonus,
        None: 0,
    }[standard]


def bonus(puzzle: Puzzle, standard: Standard | None) -> int:
    return _share(puzzle, bonus_percent(puzzle.contest.terms, standard))


def forfeit(puzzle: Puzzle, wrong: int) -> int:
    return _share(puzzle, wrong * puzzle.contest.terms.wrong_costs)


def _share(puzzle: Puzzle, percent: int) -> int:
    return (puzzle.points * percent + 50) // 100
