"""The compiled engines. Only `backend` imports them."""

ISA_NAMES = ("scalar", "neon", "avx2", "avx512")
