"""Pictures as files, which a notebook shows as pictures."""

import base64
import hashlib
import io
import itertools
import mimetypes
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from evo.storage.files import replacing, shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    SystemPath = Path
else:
    SystemPath = type(Path())  # before Python 3.12, Path itself cannot be a base

SUFFIXES = (".png", ".svg", ".pdf", ".jpg")
DOTS_PER_INCH = 110


class Picture(SystemPath):
    """The path of a picture."""

    def _repr_html_(self) -> str | None:
        kind = mimetypes.guess_type(self.name)[0] or ""
        return inline(self.read_bytes(), kind) if kind.startswith("image/") and self.is_file() else None


def inline(picture: bytes, kind: str) -> str:
    return f'<img src="data:{kind};base64,{base64.b64encode(picture).decode()}">'


def as_png(figure: "Figure") -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=DOTS_PER_INCH)
    return stream.getvalue()


def save(figure: "Figure", out: Path) -> Picture:
    with replacing(out) as draft:
        figure.savefig(draft, format=out.suffix[1:].lower(), dpi=DOTS_PER_INCH)
        if out.suffix.lower() == ".png":
            _sign(draft)
    return Picture(out)


def _signature(image: Image.Image) -> str:
    return hashlib.sha256(image.tobytes()).hexdigest()[:16]


def _sign(path: Path) -> None:
    """Marks a picture as ours, in a way that an edit breaks."""
    with Image.open(path) as saved:
        image, notes = saved.copy(), PngInfo()
    notes.add_text("evoplay", _signature(image))
    image.save(path, "PNG", pnginfo=notes)


def _is_ours(path: Path) -> bool:
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        return "evoplay" in image.info and image.info["evoplay"] == _signature(image)
    return False


def free_name(folder: Path, stem: str) -> Path:
    """STEM.png, or STEM-2.png if that is some other picture."""
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (folder / f"{stem}{ending}.png" for ending in endings)
    return Path(shown(next(name for name in names if not name.exists() or _is_ours(name))))
