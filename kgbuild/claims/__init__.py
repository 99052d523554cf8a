"""What the engines take and give, and the checks of a claim against its source."""
