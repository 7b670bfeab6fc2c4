"""Cases and outcomes in, a report out. There is no I/O here, so it also runs in a browser."""
