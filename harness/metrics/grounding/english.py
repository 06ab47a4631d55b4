"""The closed classes of English words that grounding knows. Other languages are compared without them."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A text with none of these is not English.
COMMONEST = _words("the and you with at it to")

NEGATIONS = _words("not no never none nor neither nobody nothing nowhere cannot")

FUNCTION_WORDS = _words(
    """a an the this that these those some any each every either both all other others another such own same
    i me my we our you your he him his she her hers it its they them their theirs himself herself itself themselves
    who whom whose which what when where why how whether there here
    be am is are was were been being have has had having do does did done will would shall should can could might must
    s d ll m re ve t ca wo
    and or but so yet if as than then because although though while whereas since unless until however also too
    additionally furthermore moreover meanwhile nevertheless nonetheless therefore thus overall finally despite
    of in on at by for to from with within into onto about around through throughout across along among amid between
    during per via upon toward towards over under up down out off like unlike including regarding according
    due following very just even still now well mr mrs ms dr percent cent
    say says said saying"""
)

# Words by which a summary speaks of its source, or of itself.
ABOUT_THE_TEXT = _words(
    """summary summarize summarise article passage text document conversation dialogue transcript author words
    discuss describe mention highlight explain note state conclude emphasize"""
)

# Words that deny without "not", so that "failed to agree" may stand for "did not agree".
DENIALS = _words(
    """without deny refuse fail decline reject lack unable unclear unknown unlikely impossible few little hardly barely
    rarely only instead rather except avoid prevent stop ban oppose against absent miss free yet until unless doubt
    if whether"""
)

# Before a number, these say that it is rounded, and whether the true one is below it (-1) or above (1).
HEDGES = {
    **dict.fromkeys(["about", "around", "approximately", "roughly", "some", "estimated", "close to"], (-1, 1)),
    **dict.fromkeys(["nearly", "almost", "under", "less than", "fewer than", "up to", "at most"], (-1,)),
    **dict.fromkeys(["over", "above", "more than", "at least", "upwards of"], (1,)),
}

# Names and titles that no rule of spelling can relate. Each group counts as its first.
SAME_NAMES = [
    group.split()
    for group in """america american americans us usa unitedstates,
    britain british briton britons uk unitedkingdom, france french,
    netherlands dutch, spain spanish, wales welsh, ireland irish, scotland scottish scots, england english,
    switzerland swiss, denmark danish, greece greek, norway norwegian, philippines filipino,
    september sept, tuesday tues, thursday thurs, republican gop, governor gov, senator sen, representative rep,
    general gen, lieutenant lt, sergeant sgt, colonel col, detective det, saint st, mount mt""".split(",")
]

# These count nothing in "one of them" or "at first", so the sources need not have them.
VAGUE_NUMBERS = _words("one first second")

# A writer may reach these by counting the things that a source lists.
EASY_COUNTS = _words("two three four third fourth")

# Words by which a source can give a number.
COUNTING_WORDS = {
    **dict.fromkeys("both pair couple twice double twin twins duo".split(), "2"),
    "trio": "3",
    "decade": "10",
    "half": "50",
    "century": "100",
}

# "Not only" denies nothing.
NOT_DENIED = _words("only just until doubt matter least longer")

CORRECTIONS = _words("rather instead")

# After a sentence's first word, these show it to be a verb: "Tune in", "Develop a plan".
AFTER_VERBS = _words("a an the in on to for up out your")

CLAUSE_OPENERS = _words("but while whereas although though because who which when so")
