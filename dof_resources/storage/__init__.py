"""Files: tables, reports and the DuckDB views over them."""
