"""Corpora to `Reference`: figures for real and generated texts at a ladder of lengths, and models of them."""
