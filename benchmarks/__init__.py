"""Speed and accuracy of mlnotes beside NumPy, SciPy and scikit-learn: `python -m benchmarks`."""
