"""Compares two versions of a document, and reports each fact that changed."""
