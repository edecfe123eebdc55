"""What messages look like. Functions from the core's values to a `Message`; nothing is sent."""
