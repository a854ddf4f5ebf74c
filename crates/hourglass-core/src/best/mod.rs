//! All the best plans: how many, and each in turn.

mod count;
mod list;

use num_bigint::BigUint;
use puzzle_graph::Limits;

use crate::search::{self, Graph};
use crate::{Answer, Error, Glasses, Objective, Plan, Puzzle};

/// The best plans of a puzzle, from [`Puzzle::best_plans`].
#[derive(Clone, Debug)]
pub struct BestPlans {
    answer: Answer,
    count: BigUint,
    glasses: Glasses,
    graph: Graph,
}

impl Puzzle {
    /// Counts the best plans without listing them. They have the least of the `objective`; among
    /// those, the fewest steps; and among those, the fewest flips. Glasses of one capacity that hold
    /// the same sand are alike, so it makes no other plan to turn one for another.
    ///
    /// The searches spend from the `limits`. Past a size that depends on the glasses, a longer
    /// target takes them no more work.
    ///
    /// ```
    /// use hourglass_core::{Limits, Objective, Puzzle};
    ///
    /// let best = |target| Puzzle::new(&[4, 7], target)?.best_plans(Objective::Steps, &Limits::new());
    /// assert!(best(9)?.is_unique());
    /// assert_eq!(*best(15)?.count(), 3_u32.into());
    /// assert!(best(15)?.plans().all(|plan| plan.steps() == 3));
    /// # Ok::<(), hourglass_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::GaveUp`] at a limit, and [`Error::TooManyPlans`].
    pub fn best_plans(&self, objective: Objective, limits: &Limits) -> Result<BestPlans, Error> {
        let (mut graph, mut count) = (Graph::new(), BigUint::ZERO);
        let answer = self.answer(limits, |budget| {
            if !self.is_soon_refuted(budget)? {
                graph = search::best_cores(self, objective, budget)?;
                count = count::plans(&graph, budget)?;
            }
            Ok(list::plans(self.glasses(), &graph).next().map(|plan| (plan, true)))
        })?;
        Ok(BestPlans { answer, count, glasses: self.glasses().clone(), graph })
    }
}

impl BestPlans {
    /// The first of them or the proof that there is none, and what the searches spent.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// How many there are: zero if the target cannot be measured.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Whether there is exactly one, as a riddle should have.
    pub fn is_unique(&self) -> bool {
        self.count == 1_u32.into()
    }

    /// Each of them once, lazily, and always in the same order.
    pub fn plans(&self) -> impl Iterator<Item = Plan> {
        list::plans(&self.glasses, &self.graph)
    }
}
