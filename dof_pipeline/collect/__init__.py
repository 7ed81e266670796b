"""Finding and fetching documents."""
