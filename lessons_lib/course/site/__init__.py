"""`lessons site`: the lessons as pages to read and print, each with a live copy in JupyterLite."""
