"""The machine: processes, secrets, progress and faults."""
