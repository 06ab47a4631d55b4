"""Lists each language's months, weekdays and units with their English words, from the Unicode CLDR as Babel has it.

Babel takes 36 MB, so the few words that are needed are shipped in its place.
"""

import json

from babel import Locale
from babel.units import format_unit

from tacbench.claims.languages import FOREIGN_WORDS, languages
from tacbench.text.calendar import MONTHS, WEEKDAYS
from tacbench.text.words import words

UNITS = {
    "duration": "minute hour day week month year",
    "mass": "microgram milligram gram kilogram",
    "volume": "milliliter liter",
    "length": "millimeter centimeter meter kilometer",
    "concentr": "percent",
}
COUNTS = (1, 2, 3, 5, 21)  # which between them take each plural form


def names_in(locale):
    """Yields each name with its English word."""
    for context in ("format", "stand-alone"):
        yield from ((name, MONTHS[number - 1]) for number, name in locale.months[context]["wide"].items())
        yield from ((name, WEEKDAYS[number]) for number, name in locale.days[context]["wide"].items())
    for kind, units in UNITS.items():
        for unit in units.split():
            yield from ((format_unit(count, f"{kind}-{unit}", locale=locale), unit) for count in COUNTS)


def in_english(locale):
    """Keeps the names that are one word."""
    spelt = (([word for word in words(name) if not word.isdigit()], meaning) for name, meaning in names_in(locale))
    return {name[0]: meaning.lower() for name, meaning in spelt if len(name) == 1 and len(name[0]) > 1}


if __name__ == "__main__":
    codes = {name.lower(): code for code, name in Locale("en").languages.items()}
    tables = {name: table for name in languages() if name != "english" and (table := in_english(Locale(codes[name])))}
    lines = (f"{json.dumps(name)}: {json.dumps(table, ensure_ascii=False)}" for name, table in tables.items())
    FOREIGN_WORDS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
