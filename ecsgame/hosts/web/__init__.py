"""The host in a browser. This half runs in Pyodide, and page/ is the half in JavaScript."""
