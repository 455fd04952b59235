"""Gomoku in the arena: the manager's side of the Gomocup protocol, the referee and the hosts."""
