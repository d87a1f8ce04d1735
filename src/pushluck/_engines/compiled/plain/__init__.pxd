# The forward sum for plain games. totals.pxd and endings.pxd are the ways in.
