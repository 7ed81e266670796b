"""What it takes to run on several machines."""
