import json
import math
from dataclasses import replace
from pathlib import Path

import pytest
from support.harbour import HARBOURS, harbour_corpus, summary

import tacbench
from tacbench.faults.requirements import find_requirements
from tacbench.model import Entry, Key, Run

pytestmark = pytest.mark.usefixtures("here")

SCHEMA = {"type": "object", "required": ["owner"], "properties": {"owner": {"$ref": "name.json"}}}


def unmet(settings, text, entry=None, **scores):
    Path("pyproject.toml").write_text(f"[tool.tacbench]\n{settings}", "utf-8")
    return [each.reason for each in find_requirements(Path()).unmet(text, entry or Entry(Key("t")), scores)]


@pytest.mark.parametrize(
    ("settings", "meets", "fails", "reason"),
    [
        ("max-words = 3", "## Plan\n- Rest today", "Plan to rest today", "has 4 words, and may have at most 3"),
        ("max-words = 2", '{"the plan": ["Rest", "today"]}', '["a", "b c"]', "has 3 words, and may have at most 2"),
        ("min-words = 2", "Rest today", "Rest", "has 1 words, and must have at least 2"),
        (
            "sections = ['Action items']",
            "**Action Item:**\n- Go",
            "No action items.",
            'lacks the section "Action items"',
        ),
        ("sections = ['Action items']", '{"action_items": []}', "{}", 'lacks the section "Action items"'),
        ("must-say = ['ten boat']", "It sank 10 **Boats**.", "It sank 100 boats.", 'does not say "ten boat"'),
        ("must-say = ['café']", '{"at": "the caf\\u00e9"}', '{"café": "shut"}', 'does not say "café"'),
        ("must-say = ['会議']", "明日会議がある。", "明日は休み。", 'does not say "会議"'),
        (
            "must-not-say = ['as an AI']",
            "As an aide, he left.",
            "As an AI, I can't.",
            'says "as an AI", which it must not',
        ),
        ("must-not-say = ['🙂']", "Fine.", "Fine 🙂", 'says "🙂", which it must not'),
    ],
)
def test_each_requirement(settings, meets, fails, reason):
    assert unmet(f"require.{settings}", meets) == []
    assert unmet(f"require.{settings}", fails) == [reason]


def test_a_topic_adds_phrases_of_its_own():
    entry = Entry(Key("t"), must_say=("penicillin",), must_not_say=("diabetes",))
    assert len(unmet("require.must-say = ['rest']", "He has diabetes.", entry)) == 3


def test_a_bound_holds_where_the_metric_has_a_score():
    settings = "metrics.polite = { min = 1, max = 2 }"
    assert [unmet(settings, "", polite=score) for score in (1, 2, math.nan)] == [[]] * 3
    assert unmet(settings, "", polite=0.5) == ["scores 0.5 by polite, and must score at least 1"]
    assert unmet(settings, "", polite=3) == ["scores 3 by polite, and may score at most 2"]


def test_a_schema_may_refer_to_its_neighbours_and_to_nothing_remote():
    Path("call.json").write_text(json.dumps(SCHEMA))
    Path("name.json").write_text('{"type": "string"}')
    settings = "require.json-schema = 'call.json'"
    assert unmet(settings, '{"owner": "Mara"}') == []
    assert unmet(settings, '{"owner": 7}') == ["does not fit the schema (at $.owner, 7 is not of type 'string')"]
    assert unmet(settings, '{"owner": "Mara"')[0].startswith("is not JSON (Expecting ','")
    Path("call.json").write_text('{"$ref": "urn:example:name"}')
    with pytest.raises(tacbench.InputError, match="must name a local file"):
        unmet(settings, "{}")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("require.max-wrods = 3", "no setting require.max-wrods; it has min-words"),
        ("require.max-words = '3'", "max-words must be a whole number"),
        ("require = { min-words = 4, max-words = 3 }", "min-words is above"),
        ("require.must-say = [3]", "must-say must be a list of texts"),
        ("require.json-schema = 'gone.json'", "gone.json"),
        ("require.json-schema = 'bad.json'", r"bad.json: not a JSON schema: at \$.type"),
        ("metrics.polite.min = 'high'", "min and max must be numbers"),
    ],
)
def test_a_bad_requirement_is_refused(settings, cause):
    Path("bad.json").write_text('{"type": "word"}')
    with pytest.raises(tacbench.InputError, match=f"pyproject.toml.*{cause}"):
        unmet(settings, "")


def test_a_leaderboard_has_the_share_of_each_run_that_meets_them_all():
    Path("pyproject.toml").write_text("[tool.tacbench.require]\nmust-say = ['14 fishing boats']")
    corpus = harbour_corpus(HARBOURS[:4])
    entries = corpus.entries | {Key("Alder"): replace(corpus.entries[Key("Alder")], must_say=("mayor",))}
    runs = [Run(f"run{each}", {Key(town): summary(town, each) for town in HARBOURS[:4]}) for each in (0, 1)]
    board = tacbench.evaluate(replace(corpus, entries=entries), runs).leaderboard().query("metric == 'requirements'")
    assert dict(zip(board["run"], board["score"], strict=True)) == {"run0": 0.75, "run1": 1}
