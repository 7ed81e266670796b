"""The rules of a weekly run: what belongs to the week, and the proof that nothing was lost."""
