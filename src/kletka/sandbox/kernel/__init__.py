"""What Linux offers for confining and watching a process."""
