//! The libraries, as the page's JavaScript sees them.
//!
//! Each game is made from a few texts, and has a `play` that takes a move as text and tells what
//! happened. So the page saves, restores and undoes any game by replaying it. Whatever searches is
//! called only from the worker.

#[cfg(feature = "checks")]
mod checks;
mod crown;
mod hourglass;
mod slide;

use std::time::Duration;

use perm_parity::Limits;
use wasm_bindgen::JsError;

/// An error is thrown, and its text shown to the player.
type Result<T> = std::result::Result<T, JsError>;

/// What a search may take while a player waits, perhaps on a phone.
fn patience(seconds: u64) -> Limits {
    Limits::new().max_time(Duration::from_secs(seconds)).max_memory(256 << 20)
}
