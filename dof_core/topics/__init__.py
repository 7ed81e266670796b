"""Following companies, investors and themes beside the accounts."""
