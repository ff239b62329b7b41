"""From a player to an agent: `agents` loads or writes one, and `bundle` and `own_code` gather its source."""
