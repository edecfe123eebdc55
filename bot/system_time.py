"""The host's clock, for the front ends. The core is handed its time and never reads one."""

import time


def system_time() -> int:
    return time.time_ns() // 1_000_000
