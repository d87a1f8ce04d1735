from ..python.custom import Positions as Positions
from ..python.custom import sort_nodes as sort_nodes

VERSION: str
