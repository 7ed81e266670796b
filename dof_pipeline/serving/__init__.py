"""The reports over HTTP on loopback, so that a decision made on a dashboard is stored at once."""
