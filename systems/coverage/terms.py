"""What a word is about, so that "killed" and "death toll", or "blast" and "explosion", count as one thing."""

from functools import cache, lru_cache

from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.english import CLASSES, word_set
from tacbench.text.words import stop_words

# Each line is one thing that news reports say in several ways. Its first word names it.
_SAME = """
dead die died dies dying death kill toll fatal fatality deadly perish slay slain slaying massacre
injured injure injury wounded hurt
missing unaccounted
blast explosion explode blew detonate bomb bombing
attack assault raid strike airstrike
shoot shot shooting gunfire gunman gunmen
crash collision collide accident wreck
fire blaze wildfire
quake earthquake temblor tremor
storm hurricane typhoon cyclone tornado
tsunami wave
flood flooding floodwater
destroy destruction demolish devastate flatten ruin damage
evacuate evacuation flee
arrest detain detention custody
charge indict indictment accuse
convict conviction guilty verdict
lawsuit sued sues suit
investigate investigation inquiry probe
ban prohibit outlaw forbid bar
approve approval pass ratify adopt
reject refuse rejection
withdraw withdrawal recall pull
resign resignation quit retire retirement
begin start launch open
end halt stop
rise increase grow growth surge
decline decrease drop reduce reduction shrink
threat threaten endanger danger risk
protect protection conserve conservation preserve
agreement deal pact accord treaty
talks negotiation negotiate
law bill legislation measure act
study research survey researcher scientist
disease illness disorder virus infection
drug medication medicine pill painkiller
company firm maker manufacturer corporation
plane aircraft airplane jet airliner jetliner
ship vessel boat ferry tanker
factory plant
country nation
"""
# Words that say who reports, when, or how many, and not what happened.
_EMPTY = word_set(
    f"{CLASSES['saying']} {CLASSES['deictic']} {CLASSES['month']} {CLASSES['quantity']} people year years day days "
    "week weeks month months time including made make local authorities"
)


@lru_cache(maxsize=1 << 16)
def terms_of(word: str) -> tuple[str, ...]:
    """The things that a word in lower case is about: none for a small word, and several for a compound."""
    parts = word.replace("-", " ").split()
    telling = [part for part in parts if part not in _EMPTY and part not in stop_words() and part[0].isalnum()]
    return tuple(_names().get(stem_of(part), stem_of(part)) for part in telling)


@lru_cache(maxsize=1 << 16)
def main_term(word: str) -> str:
    """What a compound is a kind of, or a small word itself."""
    return (word, *terms_of(word))[-1]


@cache
def _names() -> dict[str, str]:
    lines = map(str.split, _SAME.strip().splitlines())
    return {stem_of(word): line[0] for line in lines for word in line}
