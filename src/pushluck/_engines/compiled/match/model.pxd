include "../../python/match/model.pxd"
