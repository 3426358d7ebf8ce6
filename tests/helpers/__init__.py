"""Data, models, reference implementations and assertions that the tests share."""
