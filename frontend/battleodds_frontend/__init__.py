"""What the command and the page share: reading typed input, and a report for each question.

It needs NumPy alone. Nothing here is a public API.
"""
