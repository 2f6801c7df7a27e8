"""Specialist terms and banned jargon."""
