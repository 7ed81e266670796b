"""A document's date of publication."""
