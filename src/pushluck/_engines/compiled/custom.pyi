from ..python.custom import Positions as Positions

VERSION: str
