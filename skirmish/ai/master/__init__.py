"""The `master` player: tries out the veteran's best few plans, and judges them by the chance of winning."""
