"""Real text or generated? The features, the models fitted on them, and the nearest real texts."""
