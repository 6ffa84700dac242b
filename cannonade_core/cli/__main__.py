"""`python -m cannonade_core.cli`, for where the script is not on the path."""

from cannonade_core.cli import main

if __name__ == "__main__":
    main()
