"""What every floor above needs: errors, values that exist once, and JSON."""
