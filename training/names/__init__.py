"""The word lists and the weights of the name matcher."""
