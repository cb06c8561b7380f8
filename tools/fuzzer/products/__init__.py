"""Random contractions, each run on many shapes."""
