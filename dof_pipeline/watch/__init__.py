"""Looking at the accounts' own pages, and keeping what was seen."""
