"""Plain questions, answered from the graph without a language model.

Reading the question: `lexicon` (its words), `mentions` (its names), `sentence` (its grammar),
`question` (what it asks), `direction` (which end it gives) and `nesting` (two steps).
Answering it: `claim_senses` (what a claim says), `matching`, `parts`, `ranking` and `answering`.
"""
