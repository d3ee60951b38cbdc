"""The best armour for a purse and a back."""
