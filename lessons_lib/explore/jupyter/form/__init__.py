"""The pieces of the form in `explore.your_data`."""
