"""The values that every layer shares: weeks, subjects, rows, addresses and errors."""
