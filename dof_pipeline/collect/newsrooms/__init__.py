"""Reading the accounts' own newsrooms."""
