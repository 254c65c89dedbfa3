"""Trial decipherment: the search for a key into every language, and how far to trust what it finds."""
