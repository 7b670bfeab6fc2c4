"""What the instructor and the students get: tables, pages and uploads."""
