"""Workbooks and CSV files, written and read back."""
