"""A fictional web that knows its own truth, for the demo, the tests and the benchmarks."""
