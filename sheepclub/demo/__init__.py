"""An invented club for `start --demo`, made through the real actions and engines."""
