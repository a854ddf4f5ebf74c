//! Files of positions.
//!
//! `entries` takes a file's lines or a table's rows, and `stream` tells a batch from one position.
//! `rows` splits text into words, `notation` gives each reading of those, and `question` keeps the
//! readings that fit the board and the goal.

mod columns;
mod entries;
mod instance;
mod notation;
mod question;
mod reader;
mod rows;
mod single;
mod stream;
mod written;

pub use instance::Instance;
pub use reader::Reader;
pub use stream::Instances;
