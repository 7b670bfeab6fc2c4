"""Ten minutes a day, chosen from the learner's own record.

Only `dialogue` and `from_workspace` use a terminal or files. The rest runs in a browser.
"""
