"""The code of the figures, one module a page."""
