"""Running a submission to get its function. This happens where the submission runs."""
