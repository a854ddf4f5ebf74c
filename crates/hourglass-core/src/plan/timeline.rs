use crate::{GlassSet, Glasses, Move, Plan, Simulator};

/// A time at which something happens in a plan: time 0, or a glass running out.
///
/// It prints as an instruction, such as `the 7 runs out: turn it`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment<'a> {
    pub(super) glasses: &'a Glasses,
    time: u128,
    remaining: Vec<u64>,
    ran_out: GlassSet,
    turned: GlassSet,
    is_start: bool,
    is_end: bool,
}

impl Moment<'_> {
    /// The ticks since time 0.
    pub fn time(&self) -> u128 {
        self.time
    }

    /// The ticks of sand in each upper bulb, before any glass is turned.
    pub fn remaining(&self) -> &[u64] {
        &self.remaining
    }

    /// The glasses that run out now.
    pub fn ran_out(&self) -> GlassSet {
        self.ran_out
    }

    /// The glasses to turn now.
    pub fn turned(&self) -> GlassSet {
        self.turned
    }

    /// Whether the measured interval starts now.
    pub fn is_start(&self) -> bool {
        self.is_start
    }

    /// Whether the measured interval, and the plan, end now.
    pub fn is_end(&self) -> bool {
        self.is_end
    }
}

impl Plan {
    /// The plan as people follow it: time 0, then the end of each step. It is lazy.
    #[expect(clippy::missing_panics_doc, reason = "a plan holds only legal steps")]
    pub fn timeline(&self) -> impl Iterator<Item = Moment<'_>> {
        let mut table = Simulator::new(&self.glasses);
        let flips = self.moves().filter_map(|next| match next {
            Move::Step(step) => Some(Some(step.flip)),
            Move::Start => None,
        });
        flips.chain([None]).map(move |flip| {
            let moment = Moment {
                glasses: &self.glasses,
                time: table.elapsed(),
                remaining: table.remaining().to_vec(),
                ran_out: table.ran_out(),
                turned: flip.unwrap_or_default(),
                is_start: table.elapsed() == self.preparation,
                is_end: flip.is_none(),
            };
            if let Some(flip) = flip {
                table.step(flip).expect("a plan holds only legal steps");
            }
            moment
        })
    }
}
