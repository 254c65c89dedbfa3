"""Results to files. A result becomes a `Document` or a `Plot` once; each format only renders it."""
