"""Has the memory of a large email go back to the system when it is freed."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_MB = 1024 * 1024


def return_large_blocks() -> None:
    """glibc learns to keep blocks of up to 32 MB for reuse, and each thread keeps its own. A few
    large emails, even one at a time, would then leave a process at twice its budget."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _MB)
        mallopt(_M_TRIM_THRESHOLD, 2 * _MB)
