"""Bytes to `Text`: formats, tokenising, selection and transforms."""
