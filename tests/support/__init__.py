"""What tests of every system share."""
