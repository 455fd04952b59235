"""Battleship: rules, referee, module hosts, odds and bots."""
