"""The proof that nothing was lost: balances, the audit and the manifest."""
