"""Run the Dockerfile's steps with no Docker engine, then try what they built.

Each stage's files go in a temporary folder, and this machine's Python stands in for the base image.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
IS_ROOT = os.geteuid() == 0


def instructions() -> Iterator[tuple[str, str]]:
    for line in (REPOSITORY / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        if line.strip() and not line.startswith("#"):
            word, _, rest = line.partition(" ")
            yield word, rest


def copy(source: Path, target: Path) -> None:
    if source.is_dir():
        skip = shutil.ignore_patterns("__pycache__")
        shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True, ignore=skip)
    else:
        shutil.copy(source, target)


def base_python() -> Path:
    """One that any user may run, which a Python in root's home is not."""
    own = Path(sys.executable).resolve()
    public = all(folder.stat().st_mode & 0o001 for folder in own.parents)
    return own if public or not IS_ROOT else Path("/usr/bin/python3")


class Rehearsal:
    def __init__(self, home: Path) -> None:
        self.home, self.root, self.context = home, home / "root", home / "context"
        self.workdir, self.stage, self.user = self.root, "", "0"
        self.env: dict[str, str] = {}
        self.declared: dict[str, str] = {}
        self.context.mkdir()
        for rule in (REPOSITORY / ".dockerignore").read_text().splitlines():
            if rule.startswith("!"):
                copy(REPOSITORY / rule[1:], self.context / rule[1:])
        (home / "bin").mkdir()
        (home / "bin" / "python").symlink_to(base_python())

    def moved(self, text: str) -> str:
        """With each absolute path put under the stage's folder."""
        return re.sub(r"(?<![^\s=:])/(?=\w)", f"{self.root}/", text)

    def follow(self, word: str, rest: str) -> None:
        print(word, rest, flush=True)
        match word, rest.split():
            case "FROM", [_, *named]:
                if self.root.exists():
                    self.root.rename(self.home / f"stage-{self.stage}")
                self.root.mkdir()
                self.workdir, self.stage = self.root, named[-1] if named else ""
                self.env = {"PATH": f"{self.home}/bin:{os.defpath}"}
            case "WORKDIR", [path]:
                self.workdir = Path(self.moved(path))
                self.workdir.mkdir(parents=True, exist_ok=True)
            case "COPY", [flag, source, target] if flag.startswith("--from="):
                stage = self.home / f"stage-{flag.removeprefix('--from=')}"
                copy(stage / source.lstrip("/"), Path(self.moved(target)))
            case "COPY", [source, target]:
                copy(self.context / source, self.workdir / self.moved(target))
            case "ENV", pairs:
                for name, value in (self.moved(pair).split("=", 1) for pair in pairs):
                    self.env[name] = value.replace(f"${name}", self.env.get(name, ""))
            case "RUN", _:
                # Only root may give files away. The host's variables tell pip where its index is.
                command = self.moved(rest if IS_ROOT else re.sub(r" -[og] \d+", "", rest))
                env = {**os.environ, **self.env}
                subprocess.run(command, shell=True, check=True, cwd=self.workdir, env=env)
            case "USER", [user]:
                self.user = user.partition(":")[0]
            case "VOLUME" | "HEALTHCHECK" | "ENTRYPOINT" | "CMD", _:
                self.declared[word] = rest
            case _:
                sys.exit(f"This script cannot rehearse `{word} {rest}`; teach it.")

    def command(self, word: str) -> list[str]:
        text = self.declared[word]
        return list(json.loads(text[text.index("[") :]))

    def start(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        print("As the image's user:", *command, flush=True)
        user: dict[str, Any] = {"user": int(self.user), "group": int(self.user)} if IS_ROOT else {}
        return subprocess.run(
            command,
            cwd=self.workdir,
            env=self.env,
            input="",
            capture_output=True,
            text=True,
            timeout=300,
            **user,
        )


def expect(holds: bool, what: str, run: subprocess.CompletedProcess[str] | None = None) -> None:
    if not holds:
        sys.exit(f"Expected {what}." + (f"\n{run.stdout}{run.stderr}" if run else ""))


def try_image(image: Rehearsal) -> None:
    expect(image.user not in ("0", "root"), "the image to run as a user other than root")
    entry = image.command("ENTRYPOINT")

    run = image.start(entry + image.command("CMD"))
    expect(run.returncode == 2 and "DISCORD_TOKEN" in run.stderr, "a request for the token", run)

    contest = image.home / "contest.yaml"
    shutil.copy(REPOSITORY / "contests" / "sample.yaml", contest)
    database = Path(image.moved(image.declared["VOLUME"])) / "gridmaster.db"
    load = ["load", str(contest), "--guild", "1"]
    run = image.start([*entry, "--db", str(database), *load])
    expect(run.returncode == 0, "the sample contest to load", run)
    run = image.start([*entry, *load])
    expect(run.returncode == 0, "the default database to be the one on the volume", run)

    run = image.start(image.command("HEALTHCHECK"))
    expect(run.returncode == 1 and "Traceback" not in run.stderr, "unhealthy with no bot", run)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        image = Rehearsal(Path(folder))
        for word, rest in instructions():
            image.follow(word, rest)
        try_image(image)


if __name__ == "__main__":
    main()
