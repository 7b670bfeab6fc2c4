"""A timed rehearsal of an interview, in the terminal."""
