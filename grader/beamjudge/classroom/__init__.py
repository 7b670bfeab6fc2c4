"""Grading a class: intake, then marking, the gradebook, and output."""
