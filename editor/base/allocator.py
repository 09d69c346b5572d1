"""Keeps the C library from giving memory back to the system only to ask for it again."""

_LARGER_THAN_ANY_BATCH = 2**24


def keep_batch_buffers() -> None:
    """Spares up to a twelfth of the time on a file with emoji, whose batches take buffers of some megabytes.

    glibc keeps a freed buffer only if it has freed a larger one before: see M_MMAP_THRESHOLD in mallopt(3). This one
    is never touched, so it takes no memory there.
    """
    bytes(_LARGER_THAN_ANY_BATCH)
