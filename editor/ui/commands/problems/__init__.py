"""Commands that go to problems, fix them, and choose what counts as one."""
