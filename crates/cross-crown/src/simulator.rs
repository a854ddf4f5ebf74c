use crate::{Angle, Cut, Direction, Error, Move, Position, Puzzle, Range, Screw, Turn};

/// A puzzle in the hand: the screws' levels and the real angle of the cross.
///
/// Every call takes time linear in the screws, and one that is refused changes nothing.
///
/// ```
/// use cross_crown::{Puzzle, Simulator, Table, Turn};
///
/// let table = Table::named("cross-crown")?;
/// let mut toy = Simulator::new(Puzzle::new(table.clone()), table.start())?;
/// let refusal = toy.turn_to(10.into()).unwrap_err();
/// assert_eq!(refusal.to_string(), "screw A stops the cross at 9, short of 10");
///
/// toy.turn(Turn::Clockwise);
/// toy.shift("A out".parse()?)?;
/// assert_eq!(toy.position().to_string(), "0001");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simulator {
    puzzle: Puzzle,
    position: Position,
    /// Within the position's range.
    angle: Angle,
}

/// Why the mechanism does not allow a turn or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A screw meets the end of its arc first.
    #[error("screw {screw} stops the cross at {limit}, short of {wanted}")]
    Blocked {
        /// The screw in the way.
        screw: Screw,
        /// The angle at which it stops the cross.
        limit: Angle,
        /// The angle that was asked for, or that the move needs.
        wanted: Angle,
    },
    /// The cross is not at the cut that the move passes.
    #[error("screw {screw} needs the cross at {cut}, but it is at {angle}")]
    NotAtCut {
        /// The screw to move.
        screw: Screw,
        /// The angle of its cut.
        cut: Angle,
        /// The angle of the cross.
        angle: Angle,
    },
    /// The screw is already innermost, or outermost.
    #[error("screw {} is as far {} as it goes", .0.screw(), .0.direction())]
    EndOfSlot(Move),
    /// The table has fewer screws.
    #[error("there is no screw {0}")]
    NoSuchScrew(Screw),
}

impl Simulator {
    /// Sets the screws at `position`, and the cross as far as it goes from the side of the first
    /// cuts. Where those lie on both sides, that of screw `A` counts.
    ///
    /// # Errors
    /// As for [`Puzzle::range`].
    pub fn new(puzzle: Puzzle, position: Position) -> Result<Self, Error> {
        let angle = puzzle.range(&position)?.end(puzzle.table().first_turn().opposite()).angle;
        Ok(Self { puzzle, position, angle })
    }

    /// The puzzle that is simulated.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the screws are.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the cross is.
    pub fn angle(&self) -> Angle {
        self.angle
    }

    /// How far the cross can turn, and which screw stops it on each side.
    pub fn range(&self) -> Range {
        self.puzzle.stops(&self.position)
    }

    /// Whether every screw is outermost.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.position)
    }

    /// The moves that [`Simulator::play`] accepts, each with its cut. Those whose cut is at
    /// [`Simulator::angle`] need no turn.
    pub fn legal_moves(&self) -> impl Iterator<Item = (Move, Cut)> {
        let range = self.range();
        let both_ways = |screw| [Direction::Out, Direction::In].map(|way| Move::new(screw, way));
        let moves = self.puzzle.table().screws().flat_map(both_ways);
        moves.filter_map(move |step| {
            self.cut(step).ok().filter(|cut| range.contains(cut.angle)).map(|cut| (step, cut))
        })
    }

    /// Turns the cross until it stops, and gives the screw that stops it.
    pub fn turn(&mut self, turn: Turn) -> Screw {
        let stop = self.range().end(turn);
        self.angle = stop.angle;
        stop.screw
    }

    /// Turns the cross to an angle.
    ///
    /// # Errors
    /// [`Refusal::Blocked`].
    pub fn turn_to(&mut self, angle: Angle) -> Result<(), Refusal> {
        let range = self.range();
        if let Some(turn) = Turn::between(self.angle, angle).filter(|_| !range.contains(angle)) {
            let stop = range.end(turn);
            return Err(Refusal::Blocked { screw: stop.screw, limit: stop.angle, wanted: angle });
        }
        self.angle = angle;
        Ok(())
    }

    /// Takes a screw through a cut, with the cross where it is.
    ///
    /// # Errors
    /// [`Refusal::NotAtCut`], [`Refusal::EndOfSlot`] or [`Refusal::NoSuchScrew`].
    pub fn shift(&mut self, step: Move) -> Result<(), Refusal> {
        let cut = self.cut(step)?.angle;
        if cut != self.angle {
            return Err(Refusal::NotAtCut { screw: step.screw(), cut, angle: self.angle });
        }
        self.position.shift(step);
        Ok(())
    }

    /// Turns the cross to a move's cut and makes the move. Gives the turn, if one was needed.
    ///
    /// # Errors
    /// [`Refusal::Blocked`], [`Refusal::EndOfSlot`] or [`Refusal::NoSuchScrew`].
    pub fn play(&mut self, step: Move) -> Result<Option<Turn>, Refusal> {
        let before = self.angle;
        self.turn_to(self.cut(step)?.angle)?;
        self.position.shift(step);
        Ok(Turn::between(before, self.angle))
    }

    fn cut(&self, step: Move) -> Result<Cut, Refusal> {
        let screw = step.screw();
        let level = self.position.level(screw).ok_or(Refusal::NoSuchScrew(screw))?;
        self.puzzle.table().cut(screw, level, step.direction()).ok_or(Refusal::EndOfSlot(step))
    }
}
