"""One view a file. They need numpy, so they load after the first paint."""
