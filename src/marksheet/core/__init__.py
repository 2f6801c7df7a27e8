"""Plumbing that every part shares: errors, config, git, files and processes."""
