"""A4 pages that take anyone's text and pictures. Lengths are in millimetres."""

from dataclasses import dataclass
from importlib.resources import as_file
from io import BytesIO

from fpdf import FPDF, Align, XPos, YPos
from PIL import Image

from genres.kit.drawing.canvas import INK, MUTED, PAPER, RULE, Colour
from genres.kit.drawing.typeface import MISSING, Weight, is_japanese, japanese_file, printable

_JAPANESE = "japanese"
_MARGIN = 16
_LONGEST_SIDE = 2000
"""In pixels: about 280 to the inch across a page."""
_LACKING = f"{MISSING} stands for a character that this booklet cannot print."


@dataclass(frozen=True)
class TextStyle:
    points: float
    weight: Weight = Weight.REGULAR
    colour: Colour = INK

    @property
    def leading(self) -> float:
        return self.points * 0.47


BODY = TextStyle(10)
ASIDE = TextStyle(9, colour=MUTED)


@dataclass(frozen=True)
class Plate:
    """A picture ready for the page, and its size in pixels."""

    data: bytes
    width: int
    height: int

    def size_within(self, width: float, height: float) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height)
        return self.width * scale, self.height * scale


def plate(png: bytes, budget: int) -> Plate:
    """A drawing as it is. Anything else, such as a photograph, is cut down to `budget` bytes."""
    image = Image.open(BytesIO(png))
    if image.mode == "P" and not image.has_transparency_data and len(png) <= budget:
        return Plate(png, *image.size)
    flat = Image.new("RGBA", image.size, PAPER)
    flat.alpha_composite(image.convert("RGBA"))
    flat, side = flat.convert("RGB"), _LONGEST_SIDE
    while True:
        flat.thumbnail((side, side))
        out = BytesIO()
        flat.save(out, "JPEG", quality=85)
        if out.tell() <= budget:
            return Plate(out.getvalue(), *image.size)
        side = max(flat.size) * 3 // 4


class Pages(FPDF):
    def __init__(self, title: str) -> None:
        super().__init__(format="A4")
        self._running_title = printable(title)
        self._lacking_on: set[int] = set()
        for weight in Weight:
            with as_file(weight.file) as path:
                self.add_font(weight.name, fname=path)
        self.set_margins(_MARGIN, _MARGIN)
        self.set_auto_page_break(True, _MARGIN + 2)
        self.c_margin = 0
        self.set_draw_color(*RULE)
        self.set_title(self._running_title)
        # Or a title with `{nb}` in it would print the count of pages.
        self.alias_nb_pages("")

    @property
    def room(self) -> float:
        """The height left on this page."""
        return self.page_break_trigger - self.y

    def need(self, height: float) -> None:
        if height > self.room:
            self.add_page()

    def paragraph(self, text: str, style: TextStyle = BODY, width: float = 0) -> None:
        """Wraps from the current position, keeping line breaks, and ends below at the margin."""
        text = self._prepared(text, style)
        self.multi_cell(
            width, style.leading, text, align=Align.L, new_x=XPos.LMARGIN, new_y=YPos.NEXT
        )

    def height_of(self, text: str, style: TextStyle, width: float) -> float:
        """As a paragraph."""
        lines = self.multi_cell(
            width, style.leading, self._prepared(text, style), dry_run=True, output="LINES"
        )
        assert isinstance(lines, list)
        return len(lines) * style.leading

    def one_line(self, text: str, style: TextStyle, width: float, align: Align = Align.L) -> None:
        """Cut short to fit, and ends to the right."""
        text = self._prepared(printable(text)[:200], style)
        while self.get_string_width(text) > width and len(text) > 1:
            text = text[:-2].rstrip() + "…"
        self.cell(width, style.leading, text, align=align)

    def picture(self, picture: Plate, left: float, size: tuple[float, float]) -> None:
        self.image(BytesIO(picture.data), left, self.y, *size)

    def rule(self, left: float | None = None, right: float | None = None) -> None:
        self.line(left or self.l_margin, self.y, right or self.w - self.r_margin, self.y)

    def header(self) -> None:
        self._pin_font()

    def footer(self) -> None:
        self.set_y(-_MARGIN)
        self.one_line(self._running_title, ASIDE, self.epw - 15)
        self.one_line(str(self.page), ASIDE, 15, Align.R)
        if self.page in self._lacking_on:
            self.ln()
            self.one_line(_LACKING, ASIDE, self.epw)

    def _pin_font(self) -> None:
        """Or fpdf2 loses it after a line that starts in the fallback, and prints wrong letters."""
        if self.fonts.get(_JAPANESE):
            self.text(0, 0, "")

    def _prepared(self, text: str, style: TextStyle) -> str:
        text = "\n".join(map(printable, text.strip().splitlines()))
        if _JAPANESE not in self.fonts and any(map(is_japanese, text)):
            self.add_font(_JAPANESE, fname=japanese_file())  # Only on demand: it is slow to read.
            self.set_fallback_fonts([_JAPANESE])
        self.set_font(style.weight.name, size=style.points)
        self.set_text_color(*style.colour)
        self._pin_font()
        if MISSING in text:
            self._lacking_on.add(self.page)
        return text
