"""Lists only what is new, against a stored baseline or a git revision."""
