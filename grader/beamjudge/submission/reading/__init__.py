"""What the judge can tell from the text of a submission, without running it."""
