"""What runs in the visitor's browser, through Pyodide. It has no clock, thread or file."""
