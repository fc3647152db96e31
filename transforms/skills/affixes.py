"""The ends of words and names, which tell how an unknown one is built."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


WORD_PREFIXES = frozenset(
    _words(
        "anti auto back bi bio co cross crypto cyber de dis down geo hyper inter intra lib macro "
        "meta micro mis mono multi nano neuro non open out over poly post pre py re semi sub "
        "super tele trans un under up"
    )
)
WORD_SUFFIXES = _words(
    "s es ed er ers or ors ing ings able ability ation al ful ic ics ify ity ive ize ized izer "
    "izing ization less ly ment ness db js lib py"
)

# An item does not end in one of these.
UNFINISHED = WORD_PREFIXES - {"crypto", "lib", "macro"} | {"front", "full", "real"}
PARTICLES = frozenset(_words("and as by co e in non of off on out post pre re the to up"))

# Nouns that name an activity or a field end like this.
TOPIC_ENDINGS = _words("ing ion ment ity ics ance ence ency ogy phy try sis ism ure ions")

# Halves of mixed-case names (`PyMC`, `SurrealDB`) that are seldom items themselves.
NAME_PREFIXES = frozenset(
    _words(
        "App Auto Bio Cloud Code Core Cu Data Deep Dev Easy Fast Flex Free Geo Hyper Lang Lib "
        "Lite Meta Micro Mini Mono Multi My Net Next Ng Open Power Py Quick Rx Smart Super Tiny "
        "Torch Web X e g i j k lib m n one py v x z"
    )
)
NAME_SUFFIXES = frozenset(
    _words(
        "Base Box CD DB Engine FS Flow GL Hub IO JS Js Kit Lab Lang Lib Lint MQ Net OS Ops Py QL "
        "RPC Script Stack TS Unit VM Works X FX Forge NG Sim"
    )
)
