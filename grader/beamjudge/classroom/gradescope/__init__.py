"""Building a Gradescope autograder, and running inside one."""
