"""What the live benchmark is compared with. Both pass each move on to the other player."""
