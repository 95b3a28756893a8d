"""The `tdlemma` command."""

import os
import sys

from ._executable import executable


def main() -> None:
    os.execv(executable(), ["tdlemma", *sys.argv[1:]])


if __name__ == "__main__":
    main()
