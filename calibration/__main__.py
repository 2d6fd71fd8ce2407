"""Refits the numbers in profiles/fitted to the standard rules, in order. Run it again to resume."""

import argparse
import os
import sys

from calibration.caching import folder_for
from calibration.chain import Chain, Options
from calibration.stages import STAGES
from skirmish.files.errors import BadInput
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules
from skirmish.rules.fitted import rules_digest


def _options() -> Options:
    parser = argparse.ArgumentParser("python -m calibration", description=__doc__)
    parser.add_argument("--full", action="store_true", help="fight about 15 times as many battles")
    parser.add_argument("--check", action="store_true", help="try each refit and stamp, but change no number")
    files = [stage.file for stage in STAGES]
    parser.add_argument("--only", nargs="+", choices=files, default=(), metavar="FILE", help=", ".join(files))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of battles")
    parser.add_argument("--jobs", type=int, help="worker processes; usually one for each core")
    options = Options(**vars(parser.parse_args()))
    if not 1 <= options.seed <= 100_000:
        parser.error("--seed must be from 1 to 100000")
    if not 0.01 <= options.scale <= 100:
        parser.error("--scale must be from 0.01 to 100")
    if options.jobs is not None and options.jobs < 1:
        parser.error("--jobs must be at least 1")
    return options


def main() -> None:
    options = _options()
    rules = rules_digest(standard_rules())
    chain = Chain(STAGES, shipped("profiles", "fitted"), rules, folder_for("calibration"))
    print(f"Battles are cached in {chain.cache}", flush=True)
    began = os.times()
    for stage, stamp in chain.run(options):
        trial, now = stamp["checked"], os.times()
        needed = "more battles" if trial["gain_needed"] is None else f"{trial['gain_needed']:.4f}"
        cpu = f" {sum(now[:4]) - sum(began[:4]):.0f} CPU seconds." * (os.name != "nt")  # it omits workers
        gain = f"It gained {trial['gain']:.4f} on a loss of {trial['old_loss']:.4f}, and needed {needed}."
        print(f"{stage.file}: {trial['outcome']} {gain}{cpu}", flush=True)
        began = now


if __name__ == "__main__":
    try:
        main()
    except BadInput as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command resumes.")
