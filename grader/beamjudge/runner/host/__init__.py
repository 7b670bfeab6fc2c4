"""The judge's side: starting a submission's process, and holding it to its limits."""
