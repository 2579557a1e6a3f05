//! the computer opponent
