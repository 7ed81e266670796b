"""The week as slides, with native text, tables and charts."""
