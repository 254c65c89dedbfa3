"""Real texts and controls as figures: the catalogue, the store and the build."""
