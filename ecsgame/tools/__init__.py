"""What joins a game in its window to help its maker: live reload, the error screen and the debug overlay."""
