"""Times icepool on one question, leaving out start-up. Prints the seconds and the chance in percent."""

import sys
import time

import icepool


def chance(question: str) -> float:
    if question == "opposed":
        return float((100 @ icepool.d(20) > 100 @ icepool.d(20)).probability(True))
    kept: object = icepool.d(10).pool(40).highest(20).sum()
    assert isinstance(kept, icepool.Die)
    return float(kept.probability(">=", 160))


def main() -> None:
    started = time.perf_counter()
    answer = chance(sys.argv[1])
    print(time.perf_counter() - started, answer * 100)


if __name__ == "__main__":
    main()
