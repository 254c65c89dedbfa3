"""Side-by-side timings and error rates. Run `python -m benchmarks --help`."""
