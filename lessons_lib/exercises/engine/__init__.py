"""What every check, prediction and practice problem is made of."""
