"""What builds and checks the pages. It is in the editable install, not in the wheel."""
