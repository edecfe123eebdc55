"""How long each command keeps its user waiting. docs/benchmarks.md has the method."""
