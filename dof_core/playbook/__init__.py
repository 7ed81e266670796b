"""What the firm sells, and which signals open a door for it."""
