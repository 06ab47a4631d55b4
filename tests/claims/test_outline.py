import json

import pytest
from support.building import docset_of

from tacbench.claims.outline import read_outline
from tacbench.claims.sources import Sources
from tacbench.corpus.documents import plain_document

NOTE = """Sure! Here is a summary in 40 words:\r
\r
## Key Points\r
- The council approved a **new** library [1].\r
- **Next Steps**: Building starts in [May](https://example.org/2024/77) &amp; ends.

**1.** It costs 41 million.
1. 1 apple

| Who | What |
|--|--|
| Tom | ring the supplier |

**Plan**
Rest now. I hope this helps!"""


def claims(summary):
    return [(each.text, summary[each.start : each.end], each.context) for each in read_outline(summary).claims]


def test_markdown_gives_claims_with_their_places_and_context():
    assert claims(NOTE) == [
        ("The council approved a new library.", "The council approved a **new** library [1].", ("Key Points",)),
        (
            "Building starts in May & ends.",
            "Building starts in [May](https://example.org/2024/77) &amp; ends.",
            ("Key Points", "Next Steps"),
        ),
        ("It costs 41 million.", "It costs 41 million.", ("Key Points",)),
        ("1 apple", "1 apple", ("Key Points",)),
        ("Tom; ring the supplier", "Tom | ring the supplier", ("Key Points", "Who, What")),
        ("Rest now.", "Rest now.", ("Key Points", "Plan")),
    ]


def test_headings_labels_and_talk_are_set_apart():
    outline = read_outline(NOTE)
    assert [each.text for each in outline.headings] == ["Key Points", "Next Steps", "Plan"]
    assert [each.text for each in outline.talk] == ["Sure!", "Here is a summary in 40 words:", "I hope this helps!"]


def test_json_gives_its_values_under_their_keys():
    summary = json.dumps({"gist": 'The café shut. It is "gone"', "items": [{"owner": "Tom", "fare": 980, "ok": True}]})
    assert claims(summary) == [
        ("The café shut.", "The caf\\u00e9 shut.", ("gist",)),
        ('It is "gone"', 'It is \\"gone\\"', ("gist",)),
        ("Tom", "Tom", ("items", "owner")),
        ("980", "980", ("items", "fare")),
    ]


@pytest.mark.parametrize(
    ("summary", "texts", "format"),
    [
        ('{"a": "It was cut he', ["It was cut he"], "prose"),
        ('```json\n{"a": ["One thing.", "- a b\\n- c d"]}\n```', ["One thing.", "a b", "c d"], "markdown"),
        ('["It rained.", "It snowed."]', ["It rained.", "It snowed."], "json"),
        (
            "PLAN:  Rest daily. - Depression: Stable.\nEXAM\n\n• Lungs: clear",
            ["Rest daily.", "Stable.", "clear"],
            "prose",
        ),
        ("Metformin 500 mg: continue.", ["Metformin 500 mg: continue."], "prose"),
        (
            "Acme Inc. Chief Ann Lee quit. It was\nwrapped here.",
            ["Acme Inc. Chief Ann Lee quit.", "It was wrapped here."],
            "prose",
        ),
        ('"Let me know if it rains," she said.', ['"Let me know if it rains," she said.'], "prose"),
    ],
)
def test_other_shapes(summary, texts, format):
    outline = read_outline(summary)
    assert ([each.text for each in outline.claims], outline.format) == (texts, format)


@pytest.mark.parametrize(
    ("document", "turns"),
    [
        ("[doctor] hi . any pain ?\n[patient] no", ["doctor: hi .", "doctor: any pain ?", "patient: no"]),
        ("[00:01:02] Dr. Lee (host): I'll ring.\n**Tom Ray**: yes", ["Dr. Lee: I'll ring.", "Tom Ray: yes"]),
        ("Speaker 1:\nHello there. Bye.\n\nIt ended.", ["Speaker 1: Hello there.", "Speaker 1: Bye.", "It ended."]),
        ("<v Mara>It is late.", ["Mara: It is late."]),
        ("The kit has parts incl. 2 new ovens [14].", ["The kit has parts incl. 2 new ovens."]),
    ],
)
def test_a_source_keeps_its_turns_and_speakers(document, turns):
    assert [passage.quoted for passage in Sources(docset_of(document)).passages] == turns


def test_a_document_keeps_its_lines():
    table = "Costs:\n\n| item | cost |\n|---|---|\n| oven | 900 |\n\n- one\n  - two"
    assert plain_document("d", table.replace("\n", " \r\n")).text == table
    assert plain_document("d", "It has parts incl. 2 new ovens.").sentences == ("It has parts incl. 2 new ovens.",)
