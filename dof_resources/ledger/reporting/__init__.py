"""The stores behind reports: subjects, events, verdicts, decisions and claims."""
