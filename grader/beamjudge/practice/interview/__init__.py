"""A timed rehearsal of an interview.

Only `dialogue`, `clock` and `folders` use a terminal or write files. The rest runs in a browser.
"""
