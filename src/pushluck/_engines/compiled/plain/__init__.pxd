# The forward sum for plain games. choose.pxd is the way in.
