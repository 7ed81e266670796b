"""Trains the embedded judge from the model-labelled headlines in this folder."""
