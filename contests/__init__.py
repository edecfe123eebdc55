"""The sample contest, shipped with the bot."""
