"""One invented news story, set in any of twenty towns, and two sound summaries of it."""

from tacbench.corpus.documents import plain_document
from tacbench.model import Corpus, Entry, Key

HARBOURS = """Alder Birch Cedar Dunmore Elwick Farrow Garth Holm Inver Jura Kelso Lorne Marl Nairn Orrin Pell Quay Rona
Skerry Tarn""".split()


def article(town):
    return (
        f"A storm closed the harbour at {town} on Monday and sank 14 fishing boats. "
        "The harbour master, Ines Varga, said that the sea wall was not damaged. "
        "Divers will begin to raise the boats on Friday, and the work should take 3 weeks. "
        "The mayor, Tomas Brandt, promised loans to the crews who lost their nets. "
        '"I have never seen such waves, and I hope you never do," one skipper said. '
        "Ferries are running again from the north pier."
    )


def summary(town, wording=0):
    return [
        f"A storm closed the harbour at {town} and sank 14 fishing boats. "
        "Ines Varga said the sea wall was not damaged. Divers will begin to raise the boats on Friday.",
        f"On Monday 14 fishing boats sank in a storm at {town}. The mayor promised loans to the crews, "
        "and ferries are running again from the north pier.",
    ][wording]


def harbour_corpus(towns, word_limit=None, references=None):
    """`references` has one for any of the towns."""

    def entry(town):
        own = (references[town],) if town in (references or {}) else ()
        return Entry(Key(town), own, lambda: (plain_document("article", article(town)),), word_limit=word_limit)

    return Corpus("harbours", {Key(town): entry(town) for town in towns})
