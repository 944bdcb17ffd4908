#!/usr/bin/env python3
# mypy: disable-error-code="import-not-found,import-untyped"
"""Makes assets/DejaVuSans-subset.ttf from DejaVu Sans. Needs fonttools.

Usage: scripts/subset_font.py /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
"""

import argparse
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

OUTPUT = Path(__file__).resolve().parent.parent / "assets" / "DejaVuSans-subset.ttf"
# Latin, Greek, Russian, and some punctuation, arrows and signs.
CHARACTERS = (
    "20-7E,A0-17F,386-3CE,401,410-44F,451,"
    "2013,2014,2018,2019,201C,201D,2026,2190-2193,2212,2264,2265"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("font", type=Path)
    font = TTFont(parser.parse_args().font, recalcTimestamp=False)

    options = subset.Options(hinting=False, layout_features=[], notdef_outline=True)
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "MATH", "FFTM", "kern"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    subsetter.subset(font)

    # plotters ignores the space to the left of a letter, which spaces words unevenly.
    # An invisible stroke at x = 0 makes that space part of the letter.
    glyphs = font.getGlyphSet()
    padded = {}
    for name in font.getGlyphOrder():
        advance, bearing = font["hmtx"][name]
        if bearing > 0:
            outline = DecomposingRecordingPen(glyphs)
            glyphs[name].draw(outline)
            pen = TTGlyphPen(None)
            outline.replay(pen)
            pen.moveTo((0, 0))
            pen.lineTo((1, 0))
            pen.closePath()
            padded[name] = (pen.glyph(), advance)
    for name, (glyph, advance) in padded.items():
        font["glyf"][name] = glyph
        font["hmtx"][name] = (advance, 0)
    font.save(OUTPUT)


if __name__ == "__main__":
    main()
