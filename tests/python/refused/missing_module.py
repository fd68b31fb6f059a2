# A module that neither the program nor the library has.
import asyncio  # error: module `asyncio` is not found, or is unsupported
