"""The hex key: sites on the hex's card, their forms, the tables and stocking."""
