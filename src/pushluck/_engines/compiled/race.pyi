from ..python.race import Duel as Duel
from ..python.race import Player as Player
from ..python.race import advance as advance

VERSION: str
