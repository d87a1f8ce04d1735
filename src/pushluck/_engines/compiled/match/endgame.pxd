include "../../python/match/endgame.pxd"
