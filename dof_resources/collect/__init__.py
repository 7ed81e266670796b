"""Workers that drain the queue into the ledger."""
