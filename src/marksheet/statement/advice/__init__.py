"""Help with writing: a skeleton to start from, what to fix first, and what a rewrite changed."""
