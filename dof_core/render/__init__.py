"""A week as workbooks, a deck and a dashboard."""
