"""Reading a download: who the students are, and which file answers which problem."""
