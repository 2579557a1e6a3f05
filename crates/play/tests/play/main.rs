//! A battle being played, on the toy game.

mod game;
mod measuring;
mod orders;
