"""Checks many documents at once, with a cache and on every core."""
