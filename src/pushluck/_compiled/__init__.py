"""The compiled engines. Only `_backend` imports them."""

ISA_NAMES = ("scalar", "neon", "avx2", "avx512")
