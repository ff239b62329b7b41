"""What a player knows: hazards that follow from the rules, the terrain that it remembers, and the enemy."""
