"""Each paper's own rules, as published."""
