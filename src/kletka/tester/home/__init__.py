"""The home tester of Python bots: one file, made of kletka's own rules, hosts and messages.

`export` writes it, with what `extract` takes from the package. The rest runs inside it.
"""
