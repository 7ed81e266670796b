"""Trains the embedded classifier from the model-labelled headlines in this folder."""
