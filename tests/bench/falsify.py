"""The time to refute the false claims from 20 seeds, then ten seconds against each true one."""

import statistics

from timing import timed_command


def main() -> None:
    for claim in "neural.descent.printed", "neural.descent.printed-on-path":
        runs = [timed_command("falsify", claim, "--seed", seed) for seed in range(1, 21)]
        refuted = sum(results["claims"][0]["verdict"] == "refuted" for _, results in runs)
        times = [seconds for seconds, _ in runs]
        median = statistics.median(times)
        print(f"{claim}: {refuted}/20, median {median:.2f} s, most {max(times):.2f} s")
    for claim in timed_command("list")[1]["claims"]:
        if claim["expected"] == "holds" and claim["has_cases"]:
            found = timed_command("falsify", claim["id"])[1]["claims"][0]
            print(f"{found['id']:34} {found['verdict']} {found['cases']:11,} {found['tightness']}")


if __name__ == "__main__":
    main()
