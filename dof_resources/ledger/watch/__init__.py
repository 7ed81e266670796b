"""The stores of the page watch."""
