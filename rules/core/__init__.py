"""What every system shares: records, actions, dice, amounts, messages, the calendar and people."""
