"""What leaves the deal team: owners' digests and the CRM's import file."""
