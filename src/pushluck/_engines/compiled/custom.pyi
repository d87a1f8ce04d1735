from ..python.custom import Positions as Positions
from ..python.custom import merge_faces as merge_faces
from ..python.custom import number as number
from ..python.custom import open_states as open_states
from ..python.custom import sort_nodes as sort_nodes

VERSION: str
