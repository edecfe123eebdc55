"""What comes of solving: proofs, evidence of faults, and worked examples."""
