"""Topics between the ledger and their rules: group searches, volumes, spikes, digests and the bill."""
