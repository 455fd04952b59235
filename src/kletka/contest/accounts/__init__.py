"""Entrants' nicks, passwords and addresses, and who may have one."""
