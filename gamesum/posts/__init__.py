"""Messages that nobody is waiting for: periodic digests and alerts. Decides what to send and when, not how."""
