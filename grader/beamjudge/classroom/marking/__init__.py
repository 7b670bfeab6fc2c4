"""Running students' code, confined, and marking it."""
