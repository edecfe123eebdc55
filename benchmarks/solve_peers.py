"""Other solvers' timings, from a command or from its saved output."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Timing:
    ms: float
    verdict: str


@dataclass(frozen=True)
class Peer:
    name: str
    source: str
    """A command that takes a corpus file last, or a folder of its output shaped like the corpus."""

    @classmethod
    def parse(cls, text: str) -> Self:
        name, source = text.split("=", 1)
        return cls(name, source)

    def timings(self, corpus: Path, file: Path) -> dict[str, Timing]:
        """By puzzle id. A peer leaves out the puzzles that it cannot take."""
        found = map(json.loads, self._output(corpus, file).splitlines())
        return {line["id"]: Timing(line["ms"], line["verdict"]) for line in found}

    def _output(self, corpus: Path, file: Path) -> str:
        if Path(self.source).is_dir():
            saved = self.source / file
            return saved.read_text(encoding="utf-8") if saved.exists() else ""
        command = [*shlex.split(self.source), str(corpus / file)]
        try:
            return subprocess.check_output(command, text=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The peer {self.name} is neither a folder nor a command that works: {error}")


PUZZLEKIT = Peer("puzzlekit", shlex.join([sys.executable, "-m", "benchmarks.solve_puzzlekit"]))
