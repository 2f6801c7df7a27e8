"""Marks a draft with the model on this machine."""
