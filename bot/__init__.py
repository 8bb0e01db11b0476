"""The Discord bot: commands, their cards, and the sending of posts. It calls the service, and analyses nothing."""
