"""The peer's side of a comparison; against-peer.ts describes the exchange."""
import json
import resource
import sys
import time


def parameters():
    return json.loads(sys.argv[1])


def best_ms(work, slice_ms):
    best, until = float("inf"), time.perf_counter() + slice_ms / 1e3
    while best == float("inf") or time.perf_counter() < until:
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best * 1e3


def fastest(ways):
    for way in ways:
        way()
    return min(ways, key=lambda way: best_ms(way, 300))


def serve(name, answer, work):
    print(json.dumps(answer), flush=True)
    for slice_ms in sys.stdin:
        ms = best_ms(work, float(slice_ms))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(json.dumps({"name": name, "ms": ms, "peakMb": peak}), flush=True)
