"""`python -m barrowdeep_client`."""

from barrowdeep_client.cli import main

main()
