use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::depth_first::{BoundedDfs, Branch, heap_bytes};
use super::ida::walk_in_turn;
use crate::parts::{Halt, greatest};
use crate::{Cost, Error, EstimateFn, Heuristic, Limits, Meter, Path, ReportOf, Search, Space};

/// An iteration is shared out once those before it have generated this many nodes.
const WORTH_SHARING: u64 = 1 << 12;
/// Subtrees differ in size by orders of magnitude, so threads end together only if there are many.
const TASKS_PER_THREAD: usize = 2048;
/// Splitting is done on one thread, and must stay a small part of the work.
const NODES_PER_TASK: u64 = 128;
/// What a search that begins at a later bound takes the iterations before it to have generated.
const NODES_OF_SKIPPED_ITERATIONS: u64 = 1 << 19;
const MAX_SPLIT_DEPTH: u32 = 64;

/// A subtree, and the way to it.
struct Task<S: Space, Memo> {
    ancestors: Vec<S::State>,
    branch: Branch<S, Memo>,
}

impl<S: Space, Memo> Task<S, Memo> {
    fn bytes(&self, space: &S) -> usize {
        let states = heap_bytes(space, &self.ancestors) + space.heap_bytes(&self.branch.state);
        size_of_val(self) + size_of_val(self.ancestors.as_slice()) + states
    }
}

/// A solution that one thread has found. Of two, the cheaper counts, and then the earlier.
struct Find<S: Space> {
    cost: S::Cost,
    task: usize,
    states: Vec<S::State>,
}

impl<S: Space<State: Send> + Sync> Search<'_, S> {
    /// [`Search::ida`] on several threads; see [`Limits::max_threads`](crate::Limits::max_threads).
    ///
    /// It returns the very solution that one thread would. Only the counters vary between runs.
    ///
    /// # Errors
    /// As for [`Search::ida`].
    pub fn parallel_ida(
        &self,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        estimate: impl Fn(&S::State) -> S::Cost + Sync,
    ) -> Result<ReportOf<S>, Error> {
        self.parallel_ida_with(is_goal, &EstimateFn(estimate))
    }

    /// [`Search::parallel_ida`] with an incremental estimate.
    ///
    /// # Errors
    /// As for [`Search::ida`].
    pub fn parallel_ida_with<H: Heuristic<S, Memo: Send> + Sync>(
        &self,
        is_goal: impl Fn(&S::State) -> bool + Sync,
        heuristic: &H,
    ) -> Result<ReportOf<S>, Error> {
        let threads = self.limits.threads();
        let skips = greatest(self.min_cost, self.first_bound) > S::Cost::ZERO;
        let assumed = if skips { NODES_OF_SKIPPED_ITERATIONS } else { 0 };
        self.deepening(&is_goal, heuristic, |dfs, roots, _| {
            let generated = dfs.meter.stats().generated.max(assumed);
            if threads == 1 || generated < WORTH_SHARING {
                return walk_in_turn(dfs, roots, &mut &is_goal);
            }
            let wanted = (threads * TASKS_PER_THREAD).min((generated / NODES_PER_TASK) as usize);
            let mut task_bytes = dfs.meter.fork();
            let tasks = split(dfs, roots, wanted, &is_goal, &mut task_bytes)?;
            share(dfs, tasks, &self.limits, &is_goal)
        })
    }
}

/// Cuts the tree into subtrees, level by level, keeping their depth-first order.
fn split<S: Space, H: Heuristic<S>>(
    dfs: &mut BoundedDfs<'_, S, H>,
    roots: Vec<Branch<S, H::Memo>>,
    wanted: usize,
    mut is_goal: &impl Fn(&S::State) -> bool,
    task_bytes: &mut Meter,
) -> Result<Vec<Task<S, H::Memo>>, Halt> {
    let mut tasks: Vec<_> =
        roots.into_iter().map(|branch| Task { ancestors: Vec::new(), branch }).collect();
    for depth in 1..=MAX_SPLIT_DEPTH {
        if tasks.len() >= wanted {
            break;
        }
        dfs.horizon = depth;
        for task in std::mem::take(&mut tasks) {
            if tasks.len() >= 4 * wanted {
                tasks.push(task);
                continue;
            }
            task_bytes.release(task.bytes(dfs.space));
            dfs.enter(&task.ancestors, task.branch)?;
            while let Some(branch) = dfs.walk(&mut is_goal)? {
                let task = Task { ancestors: dfs.ancestors().to_vec(), branch };
                task_bytes.claim(task.bytes(dfs.space))?;
                tasks.push(task);
            }
        }
    }
    dfs.horizon = u32::MAX;
    Ok(tasks)
}

/// Threads take the tasks in order. The earliest task that ends the search decides it, and
/// stops only those after it.
fn share<S: Space<State: Send> + Sync, H: Heuristic<S, Memo: Send> + Sync>(
    main: &mut BoundedDfs<'_, S, H>,
    tasks: Vec<Task<S, H::Memo>>,
    limits: &Limits,
    is_goal: &(impl Fn(&S::State) -> bool + Sync),
) -> Result<(), Halt> {
    let (space, heuristic) = (main.space, main.heuristic);
    let tasks = Mutex::new(tasks.into_iter().enumerate());
    let next_task = || tasks.lock().ok()?.next();
    let deciding = Arc::new(AtomicUsize::new(usize::MAX));
    main.meter.settle();
    let BoundedDfs { ref meter, bound, enough, .. } = *main;
    let estimate = main.promising.estimate;
    let results = limits.on_threads(|| {
        let mut dfs = BoundedDfs::new(space, heuristic, meter.fork());
        (dfs.bound, dfs.enough, dfs.promising.estimate) = (bound, enough, estimate);
        dfs.meter.deciding = Some(Arc::clone(&deciding));
        let (mut ended, mut finds) = (None, Vec::new());
        while ended.is_none()
            && let Some((at, task)) = next_task()
            && at < deciding.load(Relaxed)
        {
            dfs.meter.task = at;
            if let Err(halt) = walk_task(&mut dfs, task, is_goal, &mut finds) {
                ended = Some(Err(halt));
            } else if finds.last().is_some_and(|find| find.cost <= enough) {
                ended = Some(Ok(()));
            }
            if ended.is_some() {
                deciding.fetch_min(at, Relaxed);
            }
        }
        (dfs.meter.task, ended, finds, dfs.pruned, dfs.promising, dfs.meter.stored)
    });
    let (deciding, mut decision, mut best) = (deciding.load(Relaxed), Ok(()), None::<Find<S>>);
    for (last_task, ended, finds, pruned, promising, stored) in results {
        if let Some(cost) = pruned.get() {
            main.pruned.note(cost);
        }
        if promising.estimate < main.promising.estimate {
            main.promising.shared = 0;
            main.promising.follow(promising.estimate, &promising.states, space, &mut main.meter)?;
        }
        main.meter.stored = main.meter.stored.max(stored);
        if let Some(ended) = ended.filter(|_| last_task == deciding) {
            decision = ended;
        }
        // One thread would not have come to the tasks after the deciding one.
        if let Some(find) = finds.into_iter().rfind(|find| find.task <= deciding)
            && best.as_ref().is_none_or(|best| (find.cost, find.task) < (best.cost, best.task))
        {
            best = Some(find);
        }
    }
    main.best = best.map(|find| Path::retrace(space, find.states, &[])).transpose()?;
    decision
}

/// Searches a subtree for solutions cheaper than a thread's `finds`, until one costs little enough.
/// The best of each task is kept, as a limit in between may void the later ones.
fn walk_task<S: Space, H: Heuristic<S>>(
    dfs: &mut BoundedDfs<'_, S, H>,
    task: Task<S, H::Memo>,
    mut is_goal: &impl Fn(&S::State) -> bool,
    finds: &mut Vec<Find<S>>,
) -> Result<(), Halt> {
    dfs.enter(&task.ancestors, task.branch)?;
    while let Some(Branch { state, cost, .. }) = dfs.walk(&mut is_goal)? {
        if finds.last().is_none_or(|find| cost < find.cost) {
            let states = [dfs.ancestors(), &[state]].concat();
            finds.pop_if(|find| find.task == dfs.meter.task);
            finds.push(Find { cost, task: dfs.meter.task, states });
        }
        if cost <= dfs.enough {
            break;
        }
    }
    Ok(())
}
