"""Looking at the lines of a failing solution: the faulty one, and its main loop."""
