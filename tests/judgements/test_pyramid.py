import json
from pathlib import Path

import pytest
from support.samples import PAN, PYRAMID

import tacbench
from tacbench.judgements.pyramid import modified_score, score_annotations

pytestmark = pytest.mark.usefixtures("here")
NAME = "D1001-A.M.100.A.7.pan"


def test_worked_example(cli):
    Path(NAME).write_text(PAN)
    (row,) = json.loads(cli("pyramid", NAME, "--format", "json").out)["rows"]
    assert row == {
        "topic": "D1001",
        "docset": "A",
        "run": "7",
        "annotator": "",
        "score": 3 / 6,
        "units": 2,
        "repetitions": 2,
    }


@pytest.mark.parametrize(("rounds_up", "ideal"), [(False, 3 + 2), (True, 3 + 2 + 1)])
def test_rounding(rounds_up, ideal):
    assert modified_score({"a": 3, "b": 2, "c": 1, "d": 1}, ["b"], 3, rounds_up) == 2 / ideal


def test_a_pyr_file_serves_only_annotations_that_embed_no_pyramid():
    Path("D1001-A.pyr").write_text(PYRAMID.replace('uid="1"', 'uid="x"').replace('uid="4"', 'uid="1"'))
    Path(NAME).write_text(PAN)
    Path(NAME.replace("7", "8")).write_text(PAN.replace(PYRAMID, ""))
    assert [each.score for each in score_annotations([Path()])] == [3 / 6, 2 / 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PAN.replace('peerscu uid="3"', 'peerscu uid="9"'), ", line 7: the pyramid has no unit '9'"),
        (PAN.replace('<scu uid="3"', '<scu uid="2"'), ", line 5: each <scu> needs a uid of its own"),
        (PAN[:-30], ": broken XML.*line 8"),
        (PYRAMID, ", line 1: has no <pyramid>"),
    ],
)
def test_a_broken_annotation_is_named(text, cause):
    Path(NAME).write_text(text)
    with pytest.raises(tacbench.InputError, match=NAME + cause):
        tacbench.load_ratings(NAME)


def test_scores_are_duc_2006s(data):
    rows = map(str.split, (data / "duc2006/pyramid/scoring/2006_modified_scores.txt").read_text().splitlines())
    published = {(topic, run): tuple(map(float, rest[:3])) for topic, run, *rest in rows}
    found = list(score_annotations([data / "duc2006/pyramid/allpans"]))
    assert len(found) == 66
    for each in found:
        assert (round(each.score, 4), each.units, each.repetitions) == published[each.key.topic, each.run]
