"""What is kept for a user between runs: settings, stars, pins, hypotheses and recent files."""
