"""Feeds damaged inputs to the parts of acccc that read them."""
