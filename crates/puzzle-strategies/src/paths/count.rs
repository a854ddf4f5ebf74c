use puzzle_graph::parts::{Halt, NodeId, Seen, Store, add, greatest};
use puzzle_graph::{Cost, Error, Meter, Reason, Search, Space};

/// The number of paths from a start to a goal in a space without cycles, in time linear in its
/// moves.
///
/// - `search` has the space, the starts and the limits.
/// - `is_goal` tells the goals. A path ends at the first that it meets.
///
/// Two moves between the same states make two paths, as in [`Search::backtrack`].
///
/// ```
/// use puzzle_graph::{Search, UnitFn};
///
/// let lattice = UnitFn::new(|&(x, y): &(u8, u8)| {
///     [(x + 1, y), (x, y + 1)].into_iter().filter(|at| at.0.max(at.1) <= 20)
/// });
/// let paths = puzzle_strategies::count_paths(&Search::new(&lattice, (0, 0)), |&at| at == (20, 20))?;
/// assert_eq!(paths, 137_846_528_820);
/// # Ok::<(), puzzle_graph::Error>(())
/// ```
///
/// # Errors
/// [`Error::Cycle`] and [`Error::CountOverflow`]; [`Error::GaveUp`] at a limit, which includes any
/// path that passes the limit on cost; or if a start is foreign, or a cost is invalid.
pub fn count_paths<S: Space>(
    search: &Search<'_, S>,
    is_goal: impl FnMut(&S::State) -> bool,
) -> Result<u128, Error> {
    let (store, meter) = (Store::new(search.space()), search.meter()?);
    let mut counter = Counter { search, store, meter, ways: Vec::new(), route: Vec::new() };
    counter.run(is_goal).map_err(|halt| halt.into_error(&counter.meter))
}

/// The paths onward from a state.
#[derive(Clone, Copy)]
struct Onward<C> {
    paths: u128,
    dearest: C,
}

#[derive(Clone, Copy)]
enum Mark<C> {
    Unvisited,
    OnRoute,
    Done(Onward<C>),
}

/// A depth-first search, kept on the heap so that no depth overflows the stack.
struct Counter<'a, S: Space> {
    search: &'a Search<'a, S>,
    store: Store<'a, S, Mark<S::Cost>>,
    meter: Meter,
    /// The moves that are not yet counted, as their ends and costs: the starts, and then those of
    /// each state on the route.
    ways: Vec<(NodeId, S::Cost)>,
    /// For each state on the route, where its ways begin, and the sum of those that are counted.
    route: Vec<(usize, Onward<S::Cost>)>,
}

impl<S: Space> Counter<'_, S> {
    const NONE: Onward<S::Cost> = Onward { paths: 0, dearest: S::Cost::ZERO };

    fn run(&mut self, mut is_goal: impl FnMut(&S::State) -> bool) -> Result<u128, Halt> {
        for start in self.search.starts() {
            let seen = self.store.insert(start.clone(), None, Mark::Unvisited, &mut self.meter)?;
            if let Seen::New(start) = seen {
                self.meter.push(&mut self.ways, (start, S::Cost::ZERO))?;
            }
        }
        let (mut first, mut sum) = (0, Self::NONE);
        while let Some(&(node, price)) = self.ways.last() {
            self.meter.tick()?;
            let mark = match *self.store.data(node) {
                _ if self.ways.len() == first => {
                    let done = Mark::Done(sum);
                    (first, sum) = self.route.pop().unwrap_or((0, Self::NONE));
                    done
                }
                Mark::OnRoute => return Err(Error::Cycle.into()),
                Mark::Unvisited if is_goal(self.store.state(node)) => {
                    Mark::Done(Onward { paths: 1, ..Self::NONE })
                }
                Mark::Unvisited => {
                    self.meter.push(&mut self.route, (first, sum))?;
                    (first, sum) = (self.ways.len(), Self::NONE);
                    self.expand(node)?;
                    Mark::OnRoute
                }
                Mark::Done(Onward { paths, dearest }) => {
                    self.ways.pop();
                    sum.paths = sum.paths.checked_add(paths).ok_or(Error::CountOverflow)?;
                    if paths > 0 {
                        let through = dearest.plus(price).unwrap_or(S::Cost::MAX);
                        sum.dearest = greatest(sum.dearest, through);
                    }
                    continue;
                }
            };
            *self.store.data_mut(node) = mark;
        }
        if sum.dearest > self.search.cost_limit() {
            Err(Reason::MaxCost.into())
        } else {
            Ok(sum.paths)
        }
    }

    fn expand(&mut self, node: NodeId) -> Result<(), Halt> {
        self.meter.expand()?;
        let (space, state) = (self.search.space(), self.store.state(node).clone());
        for step in space.moves(&state) {
            self.meter.generate()?;
            let price = add(S::Cost::ZERO, space.cost(&state, &step))?;
            let child = space.apply(&state, step);
            let child = self.store.insert(child, None, Mark::Unvisited, &mut self.meter)?.id();
            self.meter.push(&mut self.ways, (child, price))?;
        }
        Ok(())
    }
}
