"""Argument validation. `validate_*` returns its argument in canonical form, and `check_*` only raises."""
