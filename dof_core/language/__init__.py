"""Words, sentences, sums, roles, places and legal forms: one reader of each, for every stage."""
