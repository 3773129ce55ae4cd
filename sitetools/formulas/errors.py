"""The one way in which a check fails."""


class FormulaError(Exception):
    """A formula is false, cannot be read, or is not put to the test by its entry."""
