"""The article links of a newsroom's pages."""
