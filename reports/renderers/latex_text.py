"""Any text as LaTeX that prints it, and that compiles under every engine."""

import re
import unicodedata

from tacbench.reports.table import DOWN, UP
from tacbench.text.printable import printable

_COMMANDS = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    # Braces keep these from joining a ligature, or the row end before them.
    **{character: f"{{{character}}}" for character in "[]*`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "×": r"$\times$",
    "±": r"$\pm$",
    "−": "$-$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "\N{REPLACEMENT CHARACTER}": "?",
    UP: r"$^\uparrow$",
    DOWN: r"$^\downarrow$",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_SYMBOLS = dict(zip("αβγδεζηθκλμνξπρστφχψωΔΣΩ", [*_GREEK.split(), "Delta", "Sigma", "Omega"], strict=True))
# What pdfLaTeX prints with no package: most of Latin-1 and Latin Extended-A, dashes and quotation marks.
_LATIN = "¡-ª¬-º¼-ÏÑ-Ýß-ïñ-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-žȘ-ț–—‘’“”†‡•…€™"
_KNOWN = f" -~{_LATIN}{re.escape(''.join(_COMMANDS))}"
_PIECE = re.compile(f"(?P<foreign>[^{_KNOWN}]+)|.")


def escape(text: str) -> str:
    plain = unicodedata.normalize("NFC", printable(" ".join(text.split())))
    return re.sub("-(?=-)", "-{}", _PIECE.sub(_written, plain))


def _written(piece: re.Match[str]) -> str:
    if piece[0] in _SYMBOLS:
        return f"$\\{_SYMBOLS[piece[0]]}$"
    if piece["foreign"]:
        # pdfLaTeX would stop at these, so it prints question marks. XeLaTeX and LuaLaTeX define \Umathchar.
        return rf"\ifdefined\Umathchar {piece[0]}\else{{{'?' * len(piece[0])}}}\fi{{}}"
    return _COMMANDS.get(piece[0], piece[0])
