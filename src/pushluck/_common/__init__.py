"""What every game needs: checks, limits, progress, distributions and shuffling."""
