# The engine for races. race.pyx is what Python calls.
