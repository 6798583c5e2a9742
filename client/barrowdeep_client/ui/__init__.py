"""The terminal UI.

What is open is a stack of modes (`mode.py`), and the top one takes each key as it arrives.
Textual's own screens and focus change asynchronously, so the second of two quick keys could reach
the map when it was meant for a menu. Modes describe themselves as rows of styled text, and one
widget (`app.py`) repaints the rows that changed.
"""
