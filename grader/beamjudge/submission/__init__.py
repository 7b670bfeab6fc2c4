"""A file, a notebook or a live function, made ready to run."""
