"""The rules of the news sources: what is asked, and what is kept."""
