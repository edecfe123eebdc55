"""The terminal's commands, each as a whole process."""

import resource

from benchmarks.loopback.host import Host
from benchmarks.loopback.payloads import GUILD
from benchmarks.waits import inputs
from benchmarks.waits.stopwatch import Stopwatch

_SMALL, _LARGE, _LIMIT = "10x10 Cave", "30x30 Minesweeper", "64x64 Minesweeper"
_MANY, _DRAFT = "20 puzzles", "sparse 30x30 Aqre"
_USUAL = _SMALL, _LIMIT, _MANY
_ARGUMENTS = {
    "FILE": "given.yaml",
    "URL": "https://puzz.link/p?cave/5/5/i42k67775k55i",
    "ID": str(GUILD),
    "PDF": "out.pdf",
}

ON_FILES = {
    "--help": [""],
    "rules": [""],
    "rules cave": [""],
    "import URL": [""],
    "generate cave --seed 1 --size 10x10": [""],
    "generate cave --seed 1 --size 20x20": [""],
    "gallery --out docs/genres.md": [""],
    "solve FILE": [*_USUAL, _LARGE, "20x20 Cave", "ciphered killer", _DRAFT],
    "solve FILE --json": _USUAL,
    "judge FILE 1": [_SMALL, _LIMIT],
    "check FILE": [_SMALL, _LIMIT, _DRAFT],
    "explain FILE": [*_USUAL, _LARGE, "20x20 Cave", "10x10 Compass", "ciphered killer"],
    "explain FILE --out PDF": [_SMALL, _LARGE, _LIMIT],
    "render FILE --out pictures": _USUAL,
    "booklet FILE --out PDF": _USUAL,
    "booklet FILE --out PDF --walkthroughs": [_SMALL, _MANY],
    "play FILE": [_SMALL, _MANY],
    "--db new.db load FILE --guild ID --replace": _USUAL,
}
"""Each with the files that it is given."""
BESIDE_THE_BOT = "health", "standings now --guild ID --csv", "backup --out copy.db", "doctor"
AFTER_THE_BOT = ("restore copy.db",)


async def time_files(watch: Stopwatch, host: Host) -> None:
    for command, files in ON_FILES.items():
        for name in files:
            if name:
                (host.folder / _ARGUMENTS["FILE"]).write_bytes(inputs.contest(inputs.FILES[name]))
            if watch.wants(named(command), name):
                await time_command(watch, host, command, name)


async def time_command(watch: Stopwatch, host: Host, command: str, given: str) -> None:
    async with watch.timing(named(command), given, _children_cpu):
        run = await host.spawn(*(_ARGUMENTS.get(word, word) for word in command.split()))
        # A wrong answer and an ambiguous draft end with 1.
        if await run.ended() > (command.startswith("judge") or given == _DRAFT):
            watch.faults.append(f"{command} failed on {given}:\n{run.log}")
    await host.runs[-1].kill()


def named(command: str) -> str:
    return f"`gridmaster {command}`"


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
