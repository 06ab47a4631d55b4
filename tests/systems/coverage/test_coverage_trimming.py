"""Each kind of cut has a sentence that no other kind trims that way, and each guard one that only it protects."""

import pytest

from tacbench.systems.coverage.grammar import is_complete, tag
from tacbench.systems.coverage.trimming import cuts, is_whole


def versions(text):
    sentence = tag(text)
    trimmed = [sentence.without(cut) for cut in cuts(sentence, closers={"mill"})]
    return [each.text for each in trimmed if is_whole(each)]


@pytest.mark.parametrize(
    ("sentence", "tags"),
    [
        ("The mayor has resigned.", "TNVv."),
        ("A ferry owned by Reed sank on May 2, 2021.", "DNvPUVPZZ."),
        ("The damaged mill employs the town's 1,200 weavers.", "TNNVTN'9N."),
        ("Dr. Reed, who left, has since refused to sell the farm.", "UU,RV,VLvtvTN."),
        ("Weavers say it's over in the U.S.", "UVpVPPTU."),
    ],
)
def test_tags(sentence, tags):
    assert tag(sentence).tags == tags
    assert tag(sentence).text == sentence


def test_the_articles_own_verbs_tell_a_present_tense_from_a_noun():
    assert tag("Otters nest in the reeds.").tags == "UNPTN."
    assert tag("Otters nest in the reeds.", frozenset(["nest"])).tags == "UVPTN."


@pytest.mark.parametrize(
    "fragment",
    [
        "When the mayor entered the hall on Monday.",
        "The latest figures from the harbor survey.",
        "A man who owned the mill and two farms.",
        "The owner, was found at the farm.",
    ],
)
def test_a_fragment_is_not_complete(fragment):
    assert not is_complete(tag(fragment).tags)


@pytest.mark.parametrize(
    "marked",
    [
        "The Harbor Board[ (HB)] closed the port to all ships.",
        "The old ferry[ -- the pride of the island --] sank in a storm.",
        "Ann Reed[, 54,] was elected mayor of the town.",
        "The ferry[, which was built in 1980,] sank in a heavy storm.",
        "The ferry[, a relic of the war,] sank in a heavy storm.",
        "Three ships[, including a tanker,] sank in a heavy storm.",
        "The old ferry sank[ on May 2, 2021,] in a heavy storm.",
        "The old ferry sank on May 2[, 2021,] in a heavy storm.",
        "The board said[ on May 2, 2021,] it closed the port to ships.",
        "The board closed the port to all ships[ last week].",
        "A storm destroyed the town's old paper mill[ in Northam].",
        "The board has[ already] closed the port to all ships.",
        "The board closed the port[ in order] to repair a crane.",
        "The board said[ that] the port was closed to ships.",
        "The board said[ in a statement] that ships were stranded.",
        "The ferry,[ which was] built in 1980, sank in a heavy storm.",
        "[After a long debate, ]the board closed the port to all ships.",
        "The fire burned the old mill to the ground[, leaving 30 jobless].",
        "The fire burned the old mill to the ground[, which angered the weavers].",
        "The fire burned the old mill in Northam[, a relic of the war].",
        "The fire burned several of the old buildings[, including a school].",
        "The fire burned the old mill to the ground[; a school survived].",
        "The fire burned the old mill to the ground[ after a boiler burst].",
        "The fire burned the old mill to the ground[ and damaged a school].",
        "The fire burned the old mill to the ground[, leaving 30 jobless], Reed said.",
        "Ann Reed[, who] founded the old paper mill in 1980[, has retired].",
        "[The fire burned the mill, and ]the town lost half of its jobs.",
        "The storm destroyed 40 homes in the valley[, officials said].",
        "The storm destroyed many homes in the valley[, according to a survey].",
        "[Police said ]the storm destroyed many homes in the valley.",
        "[According to a survey, ]the storm destroyed many homes in the valley.",
    ],
)
def test_the_bracketed_words_can_go(marked):
    parts = marked.replace("]", "[").split("[")
    kept = "".join(parts[::2])
    assert kept[0].upper() + kept[1:] in versions("".join(parts))


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The mayor stole 40 million crowns from the fund, officials said.", "officials said"),
        ("The fund lost 40 million crowns in a year, prosecutors said.", "prosecutors said"),
        ("The fund lost much of its money in a year, Reed said.", "Reed said"),
        ("Police said the driver was responsible for the crash on the bridge.", "Police said"),
        ('The storm was "the end of the town" for its weavers, officials said.', "officials said"),
        ("The drug (not yet approved) was given to 40 patients in the city.", "not yet"),
        ("The guard, who allegedly left his post, was fired by the museum.", "allegedly"),
        ("The board closed the port to all ships, adding to delays, Reed said, citing a storm.", "citing a storm"),
        ("The new law would stop the harbor agency, which runs the port, from issuing permits.", "from issuing"),
        ('The judge called it "a cruel act, which shamed the town" at the end of a hearing.', "which shamed"),
        ("The owners of the old paper mill reopened it two days after a fire.", "after a fire"),
        ("The board did not close the port to ships during the storm.", "during the storm"),
        ("A storm destroyed the largest paper mill in Northam.", "in Northam"),
        ("The board of the harbor put the blame in Northam.", "in Northam"),
        ("The port has been closed to all ships since last week.", "last week"),
        ("The weavers rejected the deal announced Tuesday.", "Tuesday"),
        ("The fire burned a mill, a school, and damaged 30 homes.", "a school"),
        ("A jury has charged the mill's owner, a rich weaver, with arson.", "with arson"),
        ("The king sacked the cabinet, declared an emergency, and closed the port.", "closed the port"),
        ("The board has kept the port closed to ships since late Monday.", "Monday"),
        ("The board has kept the port closed to ships until last week.", "last week"),
        ("The board closed the port to all ships last Monday.", "Monday"),
        ("The board will close the old port to ships when a storm returns.", "when a storm"),
        ("The board banned all ships from the old port during storms.", "during storms"),
        ("The mill lost 40 million crowns in a year, company officials said.", "officials said"),
        ("Reed killed the guard at the old mill, police said.", "police said"),
        ("If the storm returns, the board will close the port to ships.", "If the storm"),
        ("When the board closed the port, the town said it was wrong.", "When the board"),
    ],
)
def test_no_cut_takes_what_the_meaning_needs(sentence, kept):
    assert all(kept in version for version in versions(sentence))


def test_cuts_that_together_leave_a_seam_are_refused():
    assert is_whole(tag("The board closed the old port to ships."))
    assert not is_whole(tag("The board closed the old port to."))
