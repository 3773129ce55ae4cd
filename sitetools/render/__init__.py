"""What the build adds to the Markdown, as plain functions that `sitetools/hooks.py` calls."""
