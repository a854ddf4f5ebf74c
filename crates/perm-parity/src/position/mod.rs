//! Positions, the moves between them, and the text that both are written in.

mod batch;
mod columns;
mod entries;
mod format;
mod goal;
mod instance;
mod metric;
mod moves;
mod notation;
mod partial;
mod reader;
mod replay;
mod rows;
mod scenario;
mod scenario_file;
mod script;
mod single;
mod stream;
mod tokens;
mod written;

pub use format::Format;
pub use goal::Goal;
pub(crate) use goal::check_numbering;
pub use instance::Instance;
pub use metric::Metric;
pub use moves::{IllegalMove, Move, Replay};
pub use partial::PartialGoal;
pub use reader::Reader;
pub use scenario::{Agent, End, Scenario};
pub use script::Letters;
pub(crate) use script::MAX_REPEATS;
pub use stream::Instances;
pub use tokens::{BLANK, Position, Token};
