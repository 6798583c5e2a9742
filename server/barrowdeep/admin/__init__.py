"""Admin operations, the control socket and simulations."""
