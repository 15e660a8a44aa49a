"""A party without people: voices, rooms and noise, shared by the tests, the benchmarks and the training."""

import platformdirs

CACHE = platformdirs.user_cache_path("pyramid-host-benchmark")
HALVES = ("tune", "report")  # nothing is trained or tuned on the reporting half
