"""The weekly stages between the ledger and the rules. The assets call these."""
