"""The command line of a fuzzer: seeded cases under a cap on memory and on each one's time."""

import argparse
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

MEMORY = 1536 << 20
CASE_SECONDS = 20


def run(description, kinds, attempt):
    """`attempt(kind, seed, folder)` names the outcome of one case, or raises. Ctrl+C ends the run early."""
    import resource

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--seconds", type=float, default=180, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    outcomes, slowest, seed = Counter(), 0, options.seed
    with tempfile.TemporaryDirectory() as folder:
        while (start := time.process_time()) < options.seconds:
            signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
            try:
                outcomes[attempt(options.kind, seed, Path(folder))] += 1
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt) and signal.getitimer(signal.ITIMER_PROF)[0]:
                    break
                outcomes["failed"] += 1
                print(f"seed {seed}:", *traceback.format_exception(error)[-3:], flush=True)
            slowest, seed = max(slowest, time.process_time() - start), seed + 1
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{options.kind}: {outcomes.total()} cases, {dict(outcomes)}; slowest {slowest:.2f} s, peak {peak} MB"
    )
    sys.exit(bool(outcomes["failed"]))
