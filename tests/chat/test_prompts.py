from dataclasses import replace
from pathlib import Path

import pytest
from support.building import docset_of

from tacbench.chat.shortening import shortened
from tacbench.errors import InputError
from tacbench.systems.chat.prompt import load_prompt

DOCSET = docset_of("Owls hunt. They {{ 7 * 7 }} fly.", "Frogs sing.", title="Night", aspects=("WHO", "WHY"))


def messages(template, docset=DOCSET):
    Path("p.j2").write_text(template)
    return load_prompt("p.j2").messages(docset, 25)


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize(
    ("template", "content"),
    [
        ("{{ word_limit }}: {{ documents }}", "25: Owls hunt. They {{ 7 * 7 }} fly.\n\nFrogs sing."),
        ("{{ docset.documents[1] }} {{ docset.title }} {{ documents[1].date }}.", "Frogs sing. Night ."),
        ("{{ documents[1:] }}|{{ documents[1:] | join }}|{{ aspects }}", "Frogs sing.|Frogs sing.|WHO\nWHY"),
        ("{{ sentences[0] }} {{ sentences[2].document }} {{ documents[1].sentences }}", "Owls hunt. 1 Frogs sing."),
        ("{% if title %}{% set about = title %}{% endif %}{{ about }}", "Night"),
    ],
)
def test_fields_print_as_text(template, content):
    assert messages(template) == [{"role": "user", "content": content}]


def test_a_prompt_may_set_the_systems_message(here):
    assert messages("{% set system %}Use {{ word_limit }} words.{% endset %}{{ documents[1] }}") == [
        {"role": "system", "content": "Use 25 words."},
        {"role": "user", "content": "Frogs sing."},
    ]


@pytest.mark.usefixtures("here")
@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% for document in documents %}", "line 2"),
        ("{{ documents }} {{ references }}", "no field references"),
        ("Summarize in {{ word_limit }} words: {documents}", "nothing to summarize"),
        ("{{ documents[0].body }}", "fails on t-A.*body"),
        ("{{ docset.__class__ }}", "unsafe"),
        ("{{ documents }}{% include 'p.j2' %}", "no loader"),
    ],
)
def test_a_bad_prompt_is_named(template, cause):
    with pytest.raises(InputError, match=f"p.j2.*{cause}"):
        messages(template)


def test_the_default_prompt_has_the_title_aspects_and_earlier_documents():
    (first,) = load_prompt("").messages(DOCSET, 25)
    (update,) = load_prompt("").messages(replace(docset_of("Bats left."), earlier=(DOCSET,)), 25)
    assert all(part in first["content"] for part in ("25 words", "Night", "- WHY", "Frogs sing."))
    assert "earlier" not in first["content"]
    assert all(part in update["content"] for part in ("<earlier_document>\nFrogs sing.", "Bats left.", "what is new"))


def test_shortening_shares_the_room_fairly():
    docset = docset_of("One two.", "A b c. D e f.\n\nG h.", "I j k l m n o.")
    assert shortened(docset, 17) is docset
    assert [each.text for each in shortened(docset, 10).documents] == ["One two.", "A b c. D", "I j k l"]
