from django.dispatch import Signal

# Sent with `match_id` and `now` once an official match or one of its legs has started or ended.
# A crash can swallow it, so a listener needs a sweep as well.
match_progressed = Signal()
