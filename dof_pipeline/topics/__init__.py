"""Volumes, spikes and digests of the followed topics, and their bill."""
