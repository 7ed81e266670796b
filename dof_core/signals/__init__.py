"""What an event means, and how it ranks."""
