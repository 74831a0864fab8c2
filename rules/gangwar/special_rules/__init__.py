"""The special rules that a scenario can list. What each of them pays is in `rewards`."""
