//! The `santa-anna` rule set, driven through orders with scripted dice.
