"""Keys and languages: language models, the measure in bits, and one search that tries each kind."""
