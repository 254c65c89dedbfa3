"""What the app keeps for a user between runs: settings, starred words and recent files."""
