"""Workers that drain the task queue into the ledger."""
