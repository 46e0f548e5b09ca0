"""`hexcrown --self-test`: a short evening at the real window, to show that a build is whole."""
