"""Getting what the outbox holds to Discord, once each."""
