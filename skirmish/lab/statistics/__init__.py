"""From battles' results to estimates, intervals and verdicts."""
