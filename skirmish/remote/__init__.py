"""A battle between computers: a host that holds it, and guests who each hold a seat."""
