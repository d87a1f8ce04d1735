# The one way into the draw game's engines: from a position and an objective to a choice.
