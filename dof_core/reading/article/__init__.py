"""An article's title and text, and the pages that stand in its place."""
