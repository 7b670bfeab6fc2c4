"""What every problem gets from its declared inputs: wrong solutions, and cases against them."""
