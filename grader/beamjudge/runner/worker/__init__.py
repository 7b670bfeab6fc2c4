"""The submission's side: a process that loads the code and calls it."""
