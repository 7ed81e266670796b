"""The fictional companies' standing pages, which change from week to week."""
