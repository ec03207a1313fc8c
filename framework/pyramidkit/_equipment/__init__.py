"""What lies on a table: zones, boards, dice, and what each seat has."""
