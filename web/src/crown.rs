//! The Cross & Crown in play. Its discs are of the known families, whose hints need no search.

use cross_crown::{
    Direction, Family, Form, Hint, Limits, Move, Position, Puzzle, Simulator, Table, Turn,
};
use wasm_bindgen::prelude::*;

use crate::Result;

/// A disc in play. A move is `clockwise`, `anticlockwise`, or one such as `A out`.
#[wasm_bindgen]
pub struct Crown {
    toy: Simulator,
}

/// A legal move of a screw.
#[wasm_bindgen(getter_with_clone)]
pub struct CrownMove {
    pub screw: String,
    pub outwards: bool,
    /// The turn that must come first, unless the cross is at the cut.
    pub turn: Option<String>,
    pub text: String,
    /// The position that it leads to.
    pub word: String,
    /// Whether it leads on towards the goal.
    pub onward: bool,
}

/// A position's place in the Gray code.
#[wasm_bindgen(getter_with_clone)]
pub struct Place {
    pub code: String,
    pub word: String,
    /// The moves from the code's first word, and to its last.
    pub rank: u32,
    pub remaining: u32,
}

#[wasm_bindgen]
impl Crown {
    /// A named table, or `starter` for a small one. If `from` is empty, the screws are innermost.
    #[wasm_bindgen(constructor)]
    pub fn new(table: &str, from: &str) -> Result<Crown> {
        let table = match table {
            "starter" => Table::generate(Family::Nested, 3, 3)?,
            name => Table::named(name)?,
        };
        let start = if from.is_empty() { table.start() } else { table.position(from)? };
        Ok(Self { toy: Simulator::new(Puzzle::new(table), start)? })
    }

    pub fn play(&mut self, step: &str) -> Result<String> {
        let turn = match step {
            "clockwise" => Turn::Clockwise,
            "anticlockwise" => Turn::Clockwise.opposite(),
            _ => {
                let step: Move = step.parse()?;
                self.toy.play(step)?;
                return Ok(format!("moved {step}, to {}", self.word(self.toy.position())));
            }
        };
        let before = self.toy.angle();
        let screw = self.toy.turn(turn);
        if self.toy.angle() == before {
            return Err(JsError::new(&format!(
                "screw {screw} stops the cross from turning {turn}"
            )));
        }
        Ok(format!("turned {turn}, until screw {screw} stopped the cross"))
    }

    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.toy.is_solved()
    }

    pub fn moves(&self) -> Result<Vec<CrownMove>> {
        let onward = self.hint(self.toy.position())?.step().map(|step| step.action);
        let shown = self.toy.legal_moves().map(|(step, _)| {
            let mut after = self.toy.clone();
            Ok(CrownMove {
                screw: step.screw().to_string(),
                outwards: step.direction() == Direction::Out,
                turn: after.play(step)?.map(|turn| turn.to_string()),
                text: step.to_string(),
                word: self.word(after.position()),
                onward: onward == Some(step),
            })
        });
        shown.collect()
    }

    /// The moves from here to the goal.
    pub fn solution(&self) -> Result<Vec<String>> {
        let (mut hint, mut moves) = (self.hint(self.toy.position())?, Vec::new());
        while let Some((step, next)) = hint.step().zip(hint.next()) {
            moves.push(step.action.to_string());
            hint = self.hint(next)?;
        }
        Ok(moves)
    }

    pub fn place(&self) -> Result<Place> {
        let (puzzle, position) = (self.toy.puzzle(), self.toy.position());
        let remaining = u32::try_from(self.hint(position)?.remaining())?;
        Ok(Place {
            code: puzzle.family().map(Family::code_name).unwrap_or_default().into(),
            word: self.word(position),
            rank: u32::try_from(self.hint(&puzzle.table().start())?.remaining())? - remaining,
            remaining,
        })
    }

    /// The screws' names, from `A`.
    pub fn screws(&self) -> Vec<String> {
        self.toy.puzzle().table().screws().map(|screw| screw.to_string()).collect()
    }

    /// The screws' levels, from `A`.
    pub fn levels(&self) -> Vec<u16> {
        self.toy.position().levels().to_vec()
    }

    pub fn angle(&self) -> f64 {
        self.toy.angle().to_f64()
    }

    /// The width of the angles that the slots cover.
    pub fn extent(&self) -> f64 {
        let extent = self.toy.puzzle().table().extent();
        extent.high().to_f64() - extent.low().to_f64()
    }

    /// The disc, with the cross as near to `angle` as the screws let it turn.
    pub fn picture(&self, angle: f64) -> Result<String> {
        let (mut toy, range) = (self.toy.clone(), self.toy.range());
        let angle = angle.clamp(range.low.angle.to_f64(), range.high.angle.to_f64());
        toy.turn_to(format!("{angle:.3}").parse()?)?;
        Ok(toy.to_svg(Form::Disc)?)
    }

    fn word(&self, position: &Position) -> String {
        self.toy.puzzle().table().label(position)
    }

    fn hint(&self, from: &Position) -> Result<Hint> {
        let hint = self.toy.puzzle().hint(from, &Limits::new())?;
        hint.ok_or_else(|| JsError::new("no moves lead from here to the rim"))
    }
}
