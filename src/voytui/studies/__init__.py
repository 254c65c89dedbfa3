"""Whole runs: one text's analysis, its cache, and comparisons, sensitivity and batches over several."""
