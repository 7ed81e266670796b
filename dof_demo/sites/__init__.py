"""What the fictional newsrooms and outlets serve."""
