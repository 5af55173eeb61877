"""The same I/O with no game in it: a Django app that the benchmarks add to the real web and worker processes."""
