"""Runs a team's house style, written as Vale rules. Only a run with a style imports this."""
