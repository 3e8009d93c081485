"""The screen for a crisis, help lines, referrals, and checks of replies."""
