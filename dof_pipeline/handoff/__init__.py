"""Handing signals to the people who act on them: alerts, and owners' mail."""
