"""HTML as a tree, and as the blocks and boxes that a reader sees."""
