import pickle

import pytest

from tacbench.claims.languages import ENGLISH, language_of, languages
from tacbench.claims.terms import read_words, terms_of


@pytest.mark.parametrize(
    ("text", "size", "unit", "sign"),
    [
        ("Twenty-three", 23, "", 0),
        ("twenty - three", 23, "", 0),
        ("two hundred and six", 206, "", 0),
        ("three million two hundred thousand", 3_200_000, "", 0),
        ("two dozen", 24, "", 0),
        ("twenty-first", 21, "", 0),
        ("six point seven", 6.7, "", 0),
        ("one twenty", 120, "", 0),
        ("1,20,000", 120_000, "", 0),
        ("12\u202f500", 12_500, "", 0),
        ("٤٢", 42, "", 0),
        ("2,46%", 2.46, "%", 0),
        ("8 per cent", 8, "%", 0),
        ("−4.3%", 4.3, "%", -1),
        ("plus five milligrams", 5, "mg", 1),
        ("5µg", 5, "mcg", 0),
        ("20°C", 20, "celsius", 0),
        ("a 59-year-old", 59, "year", 0),
        ("$4bn", 4e9, "usd", 0),
        ("USD 1.2 million", 1.2e6, "usd", 0),
        ("₹6 crore", 6e7, "inr", 0),
        ("3億5000万円", 3.5e8, "yen", 0),
        ("14:30", 230, "pm", 0),
        ("9 a.m.", 9, "am", 0),
        ("the 3rd of May", 3, "may", 0),
    ],
)
def test_a_quantity_has_its_value_however_it_is_written(text, size, unit, sign):
    (values,) = [word.values for word in read_words(text, ENGLISH) if word.values]
    assert values[0][:3] == (pytest.approx(size), unit, sign)


@pytest.mark.parametrize(
    ("language", "text", "size"),
    [("spanish", "dos mil trescientos", 2300), ("spanish", "1.500 millones", 1.5e9), ("german", "einundzwanzig", 21)],
)
def test_other_languages_numbers(language, text, size):
    assert read_words(text, languages()[language])[0].values[0].size == size


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("It cost $310 million", "it costs 310,000,000 dollars"),
        ("September 14, 2026", "2026-09-14"),
        ("The U.S. didn't go", "the United States didn’t go"),
        ("ten children ran", "10 child running"),
    ],
)
def test_two_ways_to_write_one_thing_have_the_same_terms(first, second):
    assert terms_of(first, ENGLISH) == terms_of(second, ENGLISH)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The mill burned.", "english"),
        ("Pulse regular, lungs clear, abdomen soft, skin warm, gait normal. " * 3, "english"),
        ("El molino se quemó el lunes y nadie resultó herido.", "spanish"),
        ("Die Mühle ist am Montag abgebrannt.", "german"),
        ("工場は月曜日に火事になった。", "japanese"),
        ("Nhà máy bị cháy hôm thứ Hai, nhưng không ai bị thương.", ""),
    ],
)
def test_a_texts_language(text, name):
    language = language_of(text)
    assert language.name == name
    assert pickle.loads(pickle.dumps(language)) is language
