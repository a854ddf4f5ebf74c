//! Measure any time with any hourglasses, by Bézout's identity and by state search.
//!
//! A glass can be turned at time 0 and whenever one runs out, whether or not it is empty itself. A
//! *step* turns some glasses and waits for the next to run out. With *preparation*, the measured
//! interval may start later than time 0.
//!
//! ```
//! use hourglass_core::{Limits, Objective, Puzzle};
//!
//! let puzzle = Puzzle::new(&[4, 7], 9)?;
//! let answer = puzzle.minimize(Objective::Steps, &Limits::new())?;
//! let plan = answer.plan().expect("4 and 7 measure 9");
//! assert_eq!((plan.steps(), plan.flips()), (4, 5));
//! puzzle.verify(plan.moves())?;
//! for moment in plan.timeline() {
//!     println!("at {}, {moment}", moment.time());
//! }
//! # Ok::<(), hourglass_core::Error>(())
//! ```
//!
//! | to | call |
//! |---|---|
//! | decide, with the reason for a "no" | [`Puzzle::check`] |
//! | get a good plan, any plan, or the best | [`Puzzle::solve`], [`Puzzle::any_plan`], [`Puzzle::minimize`] |
//! | count and list the best plans | [`Puzzle::best_plans`] |
//! | see the coefficients | [`Puzzle::bezout`] |
//! | list the times that need preparation | [`Glasses::gaps`] |
//! | try a plan of your own | [`Puzzle::read_plan`], [`Puzzle::verify`], [`Simulator`] |
//! | run a search strategy of your choice | [`StateSpace`] |
//!
//! Fractions stay exact: [`Puzzle::from_durations`] finds a common [`Unit`], and every time is then
//! a whole number of *ticks*, at most [`MAX_TICKS`] for a capacity or a target.
//!
//! | feature | adds |
//! |---|---|
//! | `json` (default) | plans in JSON, for [`Puzzle::read_plan`] |
//! | `svg` | pictures: `Plan::to_svg`, `Plan::to_animated_svg` and `Simulator::to_svg` |
//! | `serde` | stored puzzles, glasses, durations and moves, checked on loading |

mod answer;
mod best;
mod bezout;
mod direct;
#[cfg(feature = "svg")]
mod draw;
mod duration;
mod error;
mod fault;
mod gaps;
mod glass_set;
mod glasses;
mod linear;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod objective;
mod plan;
mod puzzle;
mod read;
mod search;
mod simulator;
mod solve;
#[cfg(feature = "serde")]
mod stored;

pub use answer::{Answer, Impossible, Obstacle, Verdict};
pub use best::BestPlans;
pub use bezout::Bezout;
pub use duration::{Duration, MAX_TICKS, Unit};
pub use error::Error;
pub use fault::PlanFault;
pub use gaps::Gaps;
pub use glass_set::GlassSet;
pub use glasses::Glasses;
pub use num_bigint::BigUint;
pub use objective::Objective;
pub use plan::{Moment, Move, Plan, Step};
pub use puzzle::Puzzle;
pub use puzzle_graph::{self, Cancel, Limits, Reason, Stats};
pub use search::{Choice, State, StateSpace};
pub use simulator::Simulator;

// In a checkout without symbolic links, each file of the manual holds only a path.
// A package, whose folder ends in its version, must then fail to build.
const _: () = assert!(
    !matches!(env!("CARGO_MANIFEST_DIR").as_bytes(), [.., b'0'..=b'9'])
        || matches!(include_bytes!("../manual/LICENSE"), [b'M', b'I', b'T', ..]),
    "package this crate from a checkout with symbolic links",
);
