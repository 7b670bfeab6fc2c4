"""What an --out folder keeps, and how marks become points."""
