"""The compiled engines. Only `backend` imports them."""

ISA_NAMES = ("scalar", "wasm", "neon", "avx2", "avx512")
