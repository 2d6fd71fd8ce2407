"""A battle between computers: a host that holds it, and guests who each hold a seat."""

JOINED = "joined"  # the folder of a guest's notes
