"""Settles each file's settings from the caller's options and the config."""
