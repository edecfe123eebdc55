"""Runs each target in turn, in a process of its own, since libFuzzer never returns."""

import argparse
import multiprocessing
import sys
from pathlib import Path
from tempfile import gettempdir

import atheris

NAMES = ("contest", "grid", "address", "penpa", "answer")


def run(name: str, seconds: int, folder: Path) -> None:
    with atheris.instrument_imports(include=["bot", "genres"]):
        from fuzz.seeds import WORDS, seeds
        from fuzz.targets import TARGETS

    inputs, words = folder / name, folder / f"{name}.dict"
    inputs.mkdir(parents=True, exist_ok=True)
    for number, (target, data) in enumerate(seeds()):
        if target == name:
            (inputs / f"seed-{number}").write_bytes(data)
    escaped = ("".join(f"\\x{byte:02x}" for byte in w.encode()) for w in WORDS[name].split(" "))
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    flags = {
        "max_total_time": seconds,
        "timeout": 10,
        "rss_limit_mb": 1024,
        "dict": words,
        "artifact_prefix": f"{folder}/{name}-",
        "verbosity": 0,
        "print_final_stats": 1,
    }
    arguments = ["fuzz", str(inputs), *(f"-{flag}={value}" for flag, value in flags.items())]
    atheris.Setup(arguments, TARGETS[name])
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description="Fuzz our parsers.")
    parser.add_argument("targets", nargs="*", help=f"any of {', '.join(NAMES)}; default: all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--folder", type=Path, default=Path(gettempdir(), "gridmaster-fuzz"))
    options = parser.parse_args()
    if unknown := set(options.targets) - set(NAMES):
        parser.error(f"no target named {min(unknown)}")
    failed = []
    for name in options.targets or NAMES:
        print(f"Fuzzing {name} for {options.seconds} s", flush=True)
        process = multiprocessing.Process(target=run, args=(name, options.seconds, options.folder))
        process.start()
        process.join()
        failed += [name] if process.exitcode else []
    print(f"Finds in {', '.join(failed)}: see {options.folder}" if failed else "No finds.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
