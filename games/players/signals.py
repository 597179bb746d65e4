from django.dispatch import Signal

# Sent with `member`, `change`, `by` and `now`, inside the transaction. The change is one of
# signed-up, approved, declined, reinstated, appointed and dismissed.
membership_changed = Signal()
# Sent with `member` and `request`, whose browser stays signed in.
password_changed = Signal()
