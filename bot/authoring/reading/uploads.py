"""A contest as it arrives: a file, a zip or a folder. Nothing outside it can be read."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from importlib import resources
from pathlib import Path, PurePosixPath

from bot.authoring import limits
from bot.authoring.files import read_file
from bot.authoring.problems import InputError, Problem, did_you_mean, quoted
from bot.core import letters

MAX_UPLOAD_BYTES = limits.UPLOAD_BYTES
CONTEST_SUFFIXES = (".yaml", ".yml", ".json")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".webp")


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    """YAML, JSON or a zip."""
    extras: Mapping[str, bytes] = field(default_factory=dict)
    """The images that came with it."""
    public: bool = False
    """It is one of our samples, which any number of servers may run at once."""

    def image(self, name: str) -> bytes:
        """Raises ValueError with the cure."""
        path = PurePosixPath(name.strip().replace("\\", "/"))
        if "://" in name:
            raise ValueError("nothing is fetched; save the picture beside the contest file")
        if path.is_absolute() or ".." in path.parts or ":" in name:
            raise ValueError(f"{quoted(name)} is outside the contest; put it beside the file")
        if str(path) in self.extras:
            return self.extras[str(path)]
        # Windows ignores case, and Discord drops an attachment's folder and changes its spaces.
        known = {_loose(extra): extra for extra in self.extras}
        if found := known.get(_loose(str(path))) or known.get(_loose(path.name)):
            return self.extras[found]
        guess = f"; {did_you_mean(name, self.extras)}" if known else ""
        raise ValueError(
            f"{quoted(name)} did not come with the contest, in its folder or zip or attached{guess}"
        )


def upload_from_path(path: Path) -> Upload:
    """From a contest file, a zip, or a folder that holds one contest file. Raises InputError."""
    if path.is_dir():
        folder = _Folder(path)
        name = _contest_file((entry.name for entry in path.iterdir()), str(path))
        if name not in folder:
            message = "this is not a file inside the contest's folder; copy it there"
            raise InputError([Problem(message, str(path / name))])
        path /= name
    return Upload(str(path), read_file(path, MAX_UPLOAD_BYTES), _Folder(path.parent))


def sample_upload(name: str = "sample.yaml") -> Upload:
    return Upload(name, (resources.files("contests") / name).read_bytes(), public=True)


def unpacked(upload: Upload) -> Upload:
    """The contest file inside a zip, with its images; any other upload as it is."""
    if len(upload.data) > MAX_UPLOAD_BYTES:
        message = f"this is over {MAX_UPLOAD_BYTES // limits.MB} MB; make it smaller"
        raise InputError([Problem(message, upload.name)])
    if not upload.data.startswith((b"PK\3\4", b"PK\5\6")):
        return upload
    try:
        files = _unzip(upload)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        message = "this zip is damaged or has a password; make it again"
        raise InputError([Problem(message, upload.name)]) from None
    name = _contest_file(files, upload.name)
    folder = name[: name.rfind("/") + 1]
    images = {n.removeprefix(folder): data for n, data in files.items() if n.startswith(folder)}
    del images[name.removeprefix(folder)]
    return Upload(f"{upload.name}/{name}", files[name], images)


def _unzip(upload: Upload) -> dict[str, bytes]:
    def refusal(message: str) -> InputError:
        return InputError([Problem(message, upload.name)])

    # Counted in the bytes, because opening a zip makes an object of every entry.
    if upload.data.count(b"PK\1\2") > limits.ZIP_ENTRIES:
        raise refusal(f"this zip has over {limits.ZIP_ENTRIES:,} files; zip only the contest")
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > limits.ZIP_BYTES:
            raise refusal(f"this zip unpacks to over {limits.ZIP_BYTES // limits.MB} MB; trim it")
        files = {}
        for entry in entries:
            name = _name_of(entry).replace("\\", "/").removeprefix("./")
            if _is_litter(name) or not name.lower().endswith(CONTEST_SUFFIXES + IMAGE_SUFFIXES):
                continue
            # The other methods inflate a whole block at once, whatever size the entry claims.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise refusal("this zip is compressed in an unusual way; make an ordinary one")
            with archive.open(entry) as file:
                files[name] = file.read(entry.file_size + 1)
    return files


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Some programs write UTF-8 names without saying so, and those are read as code page 437."""
    try:
        return entry.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return entry.filename


def _contest_file(names: Iterable[str], where: str) -> str:
    found = sorted(n for n in names if n.lower().endswith(CONTEST_SUFFIXES) and not _is_litter(n))
    named = [name for name in found if PurePosixPath(name).stem.lower() == "contest"]
    if len(named) == 1 or len(found) == 1:
        return (named or found)[0]
    if found:
        message = f"there are {len(found)} contest files here; keep one, or name it contest.yaml"
    else:
        message = "there is no contest file here; add one whose name ends in .yaml"
    raise InputError([Problem(message, where)])


def _is_litter(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX", "~")) for part in name.split("/"))


def _loose(name: str) -> str:
    return letters.composed(name).casefold().replace(" ", "_")


class _Folder(Mapping[str, bytes]):
    """The pictures in a folder, read when asked for. A link that leads out of it is not there."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def __contains__(self, name: object) -> bool:
        try:
            path = (self._root / str(name)).resolve()
            return path.is_relative_to(self._root) and path.is_file()
        except (OSError, RuntimeError, ValueError):
            return False

    def __getitem__(self, name: str) -> bytes:
        if name not in self:
            raise KeyError(name)
        try:
            return read_file(self._root / name, limits.IMAGE_BYTES)
        except InputError as error:
            raise ValueError(error.problems[0].message) from None

    def __iter__(self) -> Iterator[str]:
        for path in (*self._root.glob("*.*"), *self._root.glob("*/*.*")):
            name = path.relative_to(self._root).as_posix()
            if name.lower().endswith(IMAGE_SUFFIXES) and name in self:
                yield name

    def __len__(self) -> int:
        return sum(1 for _ in self)
