"""Times GGanalysis on seven featured copies, leaving out start-up.

Prints the seconds, the mean, and the rolls for 50, 90 and 99 % of players.
"""

import time

from GGanalysis.basic_models import DualPityModel


def seven_copies() -> list[float]:
    # Both lists are by attempt, from 1.
    rising = [min(1.0, 0.006 + 0.06 * max(0, failures - 72)) for failures in range(89)]
    model = DualPityModel([0.0, *rising, 1.0], [0.0, 0.5, 1.0])
    rolls = model(item_num=7)
    assert not isinstance(rolls, list)
    done = rolls.dist.cumsum()
    return [
        float(rolls.exp),
        *(float(done.searchsorted(share)) for share in (0.5, 0.9, 0.99)),
    ]


def main() -> None:
    best = float("inf")
    figures: list[float] = []
    for _ in range(200):
        started = time.perf_counter()
        figures = seven_copies()
        best = min(best, time.perf_counter() - started)
    print(best, *figures)


if __name__ == "__main__":
    main()
