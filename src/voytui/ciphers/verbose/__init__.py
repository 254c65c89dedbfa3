"""What the search for verbose ciphers needs: the cut of a text into groups of glyphs, and its proof."""
