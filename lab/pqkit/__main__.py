"""Lets `python -m pqkit` stand in for the `pqkit` command."""

from pqkit.cli import main

if __name__ == "__main__":
    main()
