"""The limits on threads and memory."""
