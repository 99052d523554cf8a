"""How the standard relations of `general.toml` relate to each other."""

EITHER_ORDER = frozenset({
    "married_to", "sibling_of", "partner_of", "merged_with", "competes_with", "contracted_with",
    "met_with",
})  # fmt: skip
# What follows from a relation, and so is not stated beside it. A "~" turns the ends round.
IMPLIED = {
    "leads": ("works_for",),
    "member_of_party": ("member_of",),
    "headquartered_in": ("located_in",),
    "capital_of": ("located_in", "part_of"),
    "subsidiary_of": ("part_of", "~owns"),
    "acquired": ("owns",),
}
# These happen at a time, and stay true after it: they have a date, and no start or end.
EVENTS = frozenset({
    "born_in", "born_on", "died_in", "died_on", "founded_by", "founded_in", "created_by", "won",
    "acquired", "merged_with", "paid", "penalised", "met_with", "wrote_to",
})  # fmt: skip
# The Wikidata property that says the same; after a "~", with its ends the other way round.
# The schema.org properties are the `iri`s of `general.toml`.
WIKIDATA = {
    "works_for": "P108", "member_of": "P463", "educated_at": "P69", "born_in": "P19",
    "died_in": "P20", "lives_in": "P551", "born_on": "P569", "died_on": "P570",
    "married_to": "P26", "sibling_of": "P3373", "child_of": "~P40", "won": "P166",
    "took_part_in": "P1344", "founded_by": "P112", "founded_in": "P571",
    "headquartered_in": "P159", "subsidiary_of": "P749", "owns": "P1830", "invested_in": "~P1951",
    "partner_of": "P2652", "produces": "P1056", "created_by": "P170", "located_in": "P131",
    "capital_of": "P1376", "part_of": "P361", "citizen_of": "P27", "member_of_party": "P102",
    "listed_on": "P414",
}  # fmt: skip
