"""Each bundled problem's hidden tests: `tests(rng)` yields titles, inputs and answers."""
