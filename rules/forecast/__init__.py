"""Looking ahead: warnings from exact odds, and futures played through the real rules."""
