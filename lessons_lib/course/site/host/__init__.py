"""The Python that runs in a lesson's page. It needs numpy, and nothing of Jupyter."""
