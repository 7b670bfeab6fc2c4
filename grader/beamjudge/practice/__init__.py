"""A learner's own work: checking it, in a terminal or a notebook, and rehearsing interviews."""
