"""The `lessons` command: start the course, set and mark homework, publish a site."""
