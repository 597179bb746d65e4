from django.dispatch import Signal

# Sent with `match_id` and `now` after a leg or a match has started or ended and been stored.
# A crash can swallow it, so a listener needs a sweep as well.
match_progressed = Signal()
