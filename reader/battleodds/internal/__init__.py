"""What the battleodds packages share. It is not for users, and may change in any release."""
