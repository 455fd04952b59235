"""The ways in which people and programs write positions down."""
