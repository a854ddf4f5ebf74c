use crate::cost::order;
use crate::{Cost, Error, Space};

/// A [`Path`] in the space `S`.
pub type PathOf<S> = Path<<S as Space>::State, <S as Space>::Move, <S as Space>::Cost>;

/// Moves from one of a search's starts, with the states that they pass and their cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State, Move, C> {
    /// One longer than `moves`.
    pub(crate) states: Vec<State>,
    pub(crate) moves: Vec<Move>,
    pub(crate) cost: C,
}

impl<State: Eq, Move: Clone, C: Cost> Path<State, Move, C> {
    /// The path through these states, by the cheapest move between each two.
    ///
    /// # Errors
    /// If there are no states, the first is foreign, two have no move between them, or the costs
    /// do not add.
    pub fn through<S>(space: &S, states: Vec<State>) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
    {
        if !states.first().is_some_and(|start| space.contains(start)) {
            return Err(Error::ForeignState);
        }
        Self::joining(space, states, |_, from, to| {
            let leading_there =
                space.moves(from).filter(|step| space.apply(from, step.clone()) == *to);
            leading_there.min_by(|a, b| order(&space.cost(from, a), &space.cost(from, b)))
        })
    }

    /// The path that these moves make from `start`.
    ///
    /// # Errors
    /// If the start is foreign, a move is not one of its state's, or the costs do not add.
    pub fn from_moves<S>(space: &S, start: State, moves: Vec<Move>) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
        Move: PartialEq,
    {
        if !space.contains(&start) {
            return Err(Error::ForeignState);
        }
        let mut states = Vec::with_capacity(moves.len() + 1);
        states.push(start);
        let mut cost = C::ZERO;
        for (at, step) in moves.iter().enumerate() {
            if !space.moves(&states[at]).any(|own| own == *step) {
                return Err(Error::IllegalMove(at));
            }
            cost = cost.plus(space.cost(&states[at], step))?;
            states.push(space.apply(&states[at], step.clone()));
        }
        Ok(Self { states, moves, cost })
    }

    /// [`Path::through`] for states that a search has joined itself. `prices` has the cost of the move
    /// into each state, where that was kept for [`Space::MOVE_TO`]; it may be empty. Other moves
    /// come from [`Space::move_between`].
    ///
    /// # Errors
    /// If there are no states, two have no move between them, or the costs do not add.
    pub fn retrace<S>(space: &S, states: Vec<State>, prices: &[Option<C>]) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
        State: Clone,
    {
        Self::joining(space, states, |at, from, to| match (S::MOVE_TO, prices.get(at)) {
            (Some(move_to), Some(&Some(price))) => Some(move_to(to.clone(), price)),
            _ => space.move_between(from, to),
        })
    }

    fn joining<S>(
        space: &S,
        states: Vec<State>,
        move_between: impl Fn(usize, &State, &State) -> Option<Move>,
    ) -> Result<Self, Error>
    where
        S: Space<State = State, Move = Move, Cost = C>,
    {
        let mut moves = Vec::with_capacity(states.len().checked_sub(1).ok_or(Error::ForeignState)?);
        let mut cost = C::ZERO;
        for (at, pair) in (1..).zip(states.windows(2)) {
            let step = move_between(at, &pair[0], &pair[1]).ok_or(Error::MissingMove)?;
            cost = cost.plus(space.cost(&pair[0], &step))?;
            moves.push(step);
        }
        Ok(Self { states, moves, cost })
    }
}

impl<State, Move, C: Copy> Path<State, Move, C> {
    /// The moves, in order. There are none if the start is the end.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves, by value.
    pub fn into_moves(self) -> Vec<Move> {
        self.moves
    }

    /// The states, with the first and the last.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The states, by value.
    pub fn into_states(self) -> Vec<State> {
        self.states
    }

    /// The first state.
    pub fn start(&self) -> &State {
        &self.states[0]
    }

    /// The last state.
    pub fn end(&self) -> &State {
        &self.states[self.moves.len()]
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }
}
