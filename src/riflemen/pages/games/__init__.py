"""The page of `play -o` and `watch`, and the boards that other pages use too. It knows no rules."""
