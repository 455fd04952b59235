"""Problems for the judge: each is a package, and a module that makes its hidden tests."""
