"""What the judge and a submission's process send each other."""
