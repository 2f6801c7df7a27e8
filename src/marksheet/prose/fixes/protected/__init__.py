"""Finds the text that no edit may change. A reader takes doubtful text for prose; this does not."""
