"""`lessons site`: each lesson as a page that is alive by itself, with JupyterLite beside them."""
