"""What problems are built from: declared inputs, and a method whose steps mistakes replace."""
