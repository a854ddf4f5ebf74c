use puzzle_graph::{Cost, PathOf, Space};

/// Follows the path from the true start, by the space's own moves.
pub(super) fn replay<S: Space>(
    space: &S,
    start: &S::State,
    is_goal: &dyn Fn(&S::State) -> bool,
    path: &PathOf<S>,
) -> Result<(), String> {
    if path.start() != start {
        return Err("does not begin at the start".into());
    }
    let mut total = S::Cost::ZERO;
    for (number, (pair, step)) in (1_u64..).zip(path.states().windows(2).zip(path.moves())) {
        // Moves cannot be compared, so one is known by its effect and its cost.
        let (from, to) = (&pair[0], &pair[1]);
        let is_like = |legal: S::Move| {
            let cost = space.cost(from, &legal);
            space.apply(from, legal) == *to && cost == space.cost(from, step)
        };
        if !space.moves(from).any(is_like) || space.apply(from, step.clone()) != *to {
            return Err(format!("has an illegal move, number {number}"));
        }
        total = total.plus(space.cost(from, step)).map_err(|error| format!("fails: {error}"))?;
    }
    if !total.matches(path.cost()) {
        return Err(format!("costs {:?}, not {:?}", total, path.cost()));
    }
    if is_goal(path.end()) { Ok(()) } else { Err("does not end at a goal".into()) }
}
