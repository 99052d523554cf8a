"""The few words that reading needs, before any parser is loaded."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Articles, prepositions, conjunctions, auxiliaries and pronouns: what tells languages apart, and
# what a heading or a sentence seldom ends with.
FUNCTION_WORDS = {
    "en": word_set("""
        a about after against also an and are as at be because been before being between both but
        by can could did do does during each for from had has have he her his how however if in
        into is it its may might more must neither never no nor not of on or other our over she
        should since some such than that the their then there these they this those through to
        under until was we were what when where which while who whose will with would you your
    """),
    "fr": word_set("""
        a à après au aussi aux avait avant avec c ce cela ces cet cette chez comme contre d dans
        de depuis des donc dont du elle elles en entre est et étaient était été être fut il ils j
        jamais je l la le les leur leurs lors lui mais même n ne ni nous on ont ou où par pas
        pendant plus pour qu que qui s sa sans se selon sera ses si son sont sous sur très un une
        vers vous y aurait
    """),
    "de": word_set("""
        aber als am an auch auf aus bei beim bis das dass dem den der des die diese dieser dieses
        durch ein eine einem einen einer eines er es für gegen haben hat hatte ich ihr ihre im in
        ist kann kein keine keinen mit nach nicht nie noch nur oder ohne sein seine seiner seit
        sich sie sind soll über um und unter vom von vor war waren was wenn werden wie wir wird
        wurde wurden zu zum zur zwischen
    """),
    "es": word_set("""
        a al aunque como con contra cuando de del desde donde durante e el él ella ellos en entre
        era es esta está están este estos fue fueron ha había han hacia hasta hay la las le lo los
        más muy ni no nunca o para pero por porque que se según ser si sido sin sobre son su sus
        también tiene tras un una y ya
    """),
    "it": word_set("""
        a ad agli ai al all alla alle anche aveva che ci come con contro d da dai dal dall dalla
        degli dei del dell della delle dello di dopo durante e è ed era erano essere fu gli ha
        hanno i il in l la le lo loro ma mai nei nel nell nella nelle non o per perché più questa
        questo se secondo senza si sono stata stato su sua sue sul sulla suo tra un una uno
    """),
    "pt": word_set("""
        a à ao aos após as às até com como contra da das de depois desde do dos durante e é ela
        ele eles em entre era esta está estão este foi foram há isso já mais mas muito na não nas
        nem no nos numa nunca o onde os ou para pela pelo pelos por porque quando que são se
        segundo sem ser seu seus sido sobre sua suas também tem têm tinha um uma
    """),
}
ANY_FUNCTION_WORD = frozenset().union(*FUNCTION_WORDS.values())

# Capitalised, these begin a sentence and hardly ever a name.
OPENERS = word_set("""
    After Although An As At Because Before But By During For From He Her His However If In It Its
    On Our She Since That The Their There These They This Those We When While
    Après Ce Ces Cette Dans Depuis Elle En Il Ils Les Nous Selon Une
    Am Das Der Die Diese Ein Eine Er Es Im Nach Seit Sie Wir
    Desde Ella Esta Este Según Una Dopo Gli Nel Nella Questa Questo Ela Ele Em Os Uma
""")

# At a line's end, a hyphen after or before one of these belongs to the word.
COMPOUND_HEADS = word_set("anti co ex mid multi neo non post pre pro quasi semi")
COMPOUND_TAILS = word_set("""
    backed based born built called class controlled designed driven focused founded founder
    founders free friendly funded generated held known largest level listed made old oriented
    owned powered profit related run scale sized source speaking specific style term year
""")
# "import- and export": the hyphen stands for a second half that is left out.
AFTER_SUSPENDED_HYPHEN = word_set("and or und oder bzw sowie")

# The stems of labels that hedge what follows them.
DOUBTING_LABEL = re.compile(
    r"\b(?:accus|alleg|assum|claim|den[iy]|false|fake|forecast|goal|hypoth|idea|if\b|myth|option|plan"
    r"|predict|propos|question|report|risk|rumou?r|sa(?:id|ys)|scenario|specul|unconfirm|unverif"
    r"|behaupt|gerücht|rumeur|mito|boato)",
    re.IGNORECASE,
)
