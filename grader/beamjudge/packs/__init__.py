"""For a pack's author: testing its problems, and handing them out."""
