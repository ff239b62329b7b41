"""From settings to a champion: starting a run, its generations, races, the hall of fame and the history."""
