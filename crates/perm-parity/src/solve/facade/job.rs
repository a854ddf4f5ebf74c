//! A batch's unfinished positions, and how they share the time that an upgrade takes.

use std::collections::VecDeque;
use std::time::Duration;

use puzzle_graph::Reason;

use super::Answer;
use crate::solve::optimal::Need;

#[derive(Default)]
pub(super) struct Job {
    pub(super) index: usize,
    /// What earlier rounds learned and spent.
    pub(super) answer: Option<Answer>,
    /// Its share of the time that upgrades have taken.
    pub(super) table_time: Duration,
    /// The limit that stopped an upgrade without which it cannot go on.
    pub(super) failure: Option<Reason>,
}

impl Job {
    pub(super) fn need(&self) -> Option<Need> {
        self.answer.as_ref()?.progress.needs
    }

    /// What `quick` took is of the grace, and not of the limit.
    fn search_time(&self) -> Duration {
        self.answer.as_ref().map_or(Duration::ZERO, |answer| {
            answer.stats.elapsed.saturating_sub(answer.progress.quick_time.unwrap_or_default())
        })
    }
}

/// The next upgrade, as the positions that pay for it see it.
#[derive(Clone, Copy)]
pub(super) struct Bill {
    /// Each position's limit.
    pub(super) time: Option<Duration>,
    /// Whether no search may start without it.
    pub(super) is_for_all: bool,
    /// What it is, if a guide has asked for it.
    pub(super) need: Option<Need>,
}

impl Bill {
    fn is_needed_by(self, job: &Job) -> bool {
        self.is_for_all || self.need.is_some() && job.need() == self.need
    }

    /// What one position may pay. Unless it cannot do without, that is at most half of what it has
    /// left, and over all upgrades half of its limit.
    fn offer(self, job: &Job) -> Option<Duration> {
        let limit = self.time?;
        let left = limit.saturating_sub(job.table_time + job.search_time());
        let spare = (left / 2).min((limit / 2).saturating_sub(job.table_time));
        Some(if self.is_needed_by(job) { left } else { spare })
    }

    /// The time that the upgrade may take.
    pub(super) fn offers(self, jobs: &VecDeque<Job>) -> Option<Duration> {
        jobs.iter().try_fold(Duration::ZERO, |sum, job| Some(sum.saturating_add(self.offer(job)?)))
    }

    /// Shares out the time that it `took` by the offers. A `failure` ends only those that needed it.
    pub(super) fn settle(self, jobs: &mut VecDeque<Job>, took: Duration, failure: Option<Reason>) {
        let weight = |job: &Job| self.offer(job).map_or(1.0, |offer| offer.as_secs_f64());
        let total = jobs.iter().map(weight).sum::<f64>().max(f64::MIN_POSITIVE);
        for job in jobs {
            job.table_time += took.mul_f64(weight(job) / total);
            if self.is_needed_by(job) {
                job.failure = job.failure.or(failure);
            }
            if let Some(answer) = &mut job.answer {
                answer.progress.needs = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvability::Freedom;
    use crate::{Metric, Verdict};

    const SECOND: Duration = Duration::from_secs(1);
    const OPTIONAL: Bill =
        Bill { time: Some(Duration::from_secs(20)), is_for_all: false, need: None };

    fn job(paid: u32, searched: u32, needs: Option<Need>) -> Job {
        let mut answer = Answer::new(Verdict::Solvable(Freedom::Choice), Metric::Single);
        answer.stats.elapsed = SECOND * (searched + 1);
        (answer.progress.quick_time, answer.progress.needs) = (Some(SECOND), needs);
        Job { answer: Some(answer), table_time: SECOND * paid, ..Job::default() }
    }

    #[test]
    fn tables_for_a_batch_leave_each_position_half_of_its_time() {
        let offer = |paid, searched| OPTIONAL.offer(&job(paid, searched, None)).unwrap().as_secs();
        assert_eq!([0, 8, 10, 25].map(|paid| offer(paid, 0)), [10, 2, 0, 0]);
        assert_eq!([4, 16, 25].map(|searched| offer(0, searched)), [8, 2, 0]);
        let for_all = Bill { is_for_all: true, ..OPTIONAL };
        assert_eq!(for_all.offer(&job(8, 4, None)), Some(SECOND * 8));
    }

    #[test]
    fn a_build_that_fails_one_position_leaves_the_others_their_search() {
        let (need, other) = (Some(Need::Tables(1)), Some(Need::Automaton(9)));
        let mut jobs = [job(0, 4, need), job(0, 8, other), Job::default()].into();
        let bill = Bill { need, ..OPTIONAL };
        assert_eq!(bill.offers(&jobs), Some(SECOND * 32));
        bill.settle(&mut jobs, SECOND * 32, Some(Reason::MaxTime));
        let ends: Vec<_> = jobs.iter().map(|job| (job.table_time.as_secs(), job.failure)).collect();
        assert_eq!(ends, [(16, Some(Reason::MaxTime)), (6, None), (10, None)]);
        assert!(jobs.iter().all(|job| job.need().is_none()));
    }

    #[test]
    fn without_a_limit_all_pay_alike() {
        let mut jobs = [job(0, 4, None), job(1, 0, None)].into();
        let bill = Bill { time: None, ..OPTIONAL };
        assert_eq!(bill.offers(&jobs), None);
        bill.settle(&mut jobs, SECOND * 6, None);
        assert_eq!([0, 1].map(|at| jobs[at].table_time.as_secs()), [3, 4]);
    }
}
