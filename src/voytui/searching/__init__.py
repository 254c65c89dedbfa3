"""Finding words, phrases and places in a text, and the company that they keep."""
