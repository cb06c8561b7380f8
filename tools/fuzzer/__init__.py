"""Random programs, and the checks that acccc must pass on them."""
