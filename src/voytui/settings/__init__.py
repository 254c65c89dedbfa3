"""What is kept for a user between runs: settings, starred words, recent files and cached results."""
