"""What is fitted on a reference, and judges a text: naturalness, keys and language."""
