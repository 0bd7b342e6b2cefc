"""The lecturer's side of homework: handing a set out, and marking what comes back."""
