"""What a robot can do: routes, their targets, a menu of options, the order for each, and the shield."""
