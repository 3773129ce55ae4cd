"""One module for each area of the package. `benchmarks.case` says how to write a case."""
