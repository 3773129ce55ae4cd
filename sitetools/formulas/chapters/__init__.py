"""One module a page: what the symbols of its formulas stand for."""
