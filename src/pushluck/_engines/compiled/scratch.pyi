from ..python.scratch import scratch_many as scratch_many

VERSION: str
