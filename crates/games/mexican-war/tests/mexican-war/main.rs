//! The `mexican-war` rule set, driven through orders with scripted dice.
