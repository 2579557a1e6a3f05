//! The `sword` rule set, driven through orders with scripted dice.
