"""From served bytes to text, titles, dates and links."""
