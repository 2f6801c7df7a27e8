"""What to settle before a draft goes out. None of it costs points."""
