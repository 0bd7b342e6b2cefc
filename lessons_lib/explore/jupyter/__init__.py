"""The notebook as a host: all that knows ipywidgets, anywidget, IPython or JupyterLab."""
