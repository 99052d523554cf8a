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
