"""Turns a tagged document into the statements, terms and cues that the checks compare."""
