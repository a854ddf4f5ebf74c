//! Hourglass riddles in play, and their best plans.

use hourglass_core::{Error, GlassSet, Move, Plan, Puzzle, Simulator, Step};
use wasm_bindgen::prelude::*;

use crate::{Result, patience};

/// Nobody would watch a longer plan, so it is only summed up.
const MOST_STEPS_PLAYED: u128 = 200;

/// A riddle in play. A move is a glass's index to turn it, `wait`, or `start`.
#[wasm_bindgen]
pub struct Riddle {
    puzzle: Puzzle,
    table: Simulator,
    moves: Vec<Move>,
    /// The glasses turned since the last wait.
    turned: GlassSet,
}

/// A glass as it stands.
#[wasm_bindgen(getter_with_clone)]
pub struct Glass {
    pub name: String,
    /// Whether it was turned since the last wait.
    pub turned: bool,
}

/// How far a riddle has come. Times are text, as they may be fractions or very long.
#[wasm_bindgen(getter_with_clone)]
pub struct Progress {
    pub target: String,
    /// None during preparation.
    pub measured: Option<String>,
    pub overshot: bool,
    pub steps: u64,
    pub flips: u64,
}

/// A plan, as words, as a picture and as moves.
#[wasm_bindgen(getter_with_clone)]
pub struct Script {
    pub optimal: bool,
    pub steps: u128,
    pub flips: u128,
    pub lines: Vec<String>,
    pub chart: Option<String>,
    /// None for a plan that is too long to play. Otherwise each `wait` begins a line.
    pub moves: Option<Vec<String>>,
}

#[wasm_bindgen]
impl Riddle {
    #[wasm_bindgen(constructor)]
    pub fn new(glasses: &str, target: &str, preparation: bool) -> Result<Riddle> {
        let puzzle = Puzzle::from_glasses(&glasses.parse()?, target.parse()?)?;
        let table = Simulator::new(puzzle.glasses());
        let puzzle = puzzle.with_preparation(preparation);
        Ok(Self { puzzle, table, moves: Vec::new(), turned: GlassSet::EMPTY })
    }

    pub fn play(&mut self, step: &str) -> Result<String> {
        match step {
            "wait" => self.wait(),
            "start" => self.start(),
            glass => self.turn(glass.parse()?),
        }
    }

    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.puzzle.verify(self.moves.iter().copied()).is_ok()
    }

    pub fn glasses(&self) -> Vec<Glass> {
        let glasses = self.puzzle.glasses();
        let shown =
            |glass| Glass { name: glasses.name(glass), turned: self.turned.contains(glass) };
        (0..glasses.capacities().len()).map(shown).collect()
    }

    pub fn progress(&self) -> Progress {
        let (unit, target) = (self.puzzle.glasses().unit(), self.puzzle.target());
        let measured = match self.puzzle.verify(self.moves.iter().copied()) {
            Ok(_) => Some(target.into()),
            Err(Error::WrongLength { measured, .. }) if !self.is_preparing() => Some(measured),
            Err(_) => None,
        };
        Progress {
            target: unit.format(target),
            measured: measured.map(|ticks| unit.format(ticks)),
            overshot: measured.is_some_and(|ticks| ticks > target.into()),
            steps: self.table.steps(),
            flips: self.table.flips(),
        }
    }

    pub fn picture(&self) -> String {
        self.table.to_svg(self.turned)
    }

    /// Why the target cannot be measured, if it cannot. This searches.
    pub fn obstacle(&self) -> Result<Option<String>> {
        Ok(self.puzzle.any_plan(&patience(5))?.outcome().err().map(ToString::to_string))
    }

    /// The plan with least of `objective`, or any plan if the proof takes too long. This searches.
    pub fn plan(&self, objective: &str) -> Result<Script> {
        let answer = match self.puzzle.minimize(objective.parse()?, &patience(5)) {
            Err(Error::GaveUp { .. }) => self.puzzle.any_plan(&patience(5))?,
            answer => answer?,
        };
        let plan = answer.outcome().map_err(|why| JsError::new(&why.to_string()))?;
        let (unit, is_short) = (plan.glasses().unit(), plan.steps() <= MOST_STEPS_PLAYED);
        let lines = if is_short {
            plan.timeline().map(|at| format!("At {}, {at}.", unit.format(at.time()))).collect()
        } else {
            plan.summary().lines().map(String::from).collect()
        };

        Ok(Script {
            optimal: answer.is_optimal(),
            steps: plan.steps(),
            flips: plan.flips(),
            lines,
            chart: plan.to_svg().ok().filter(|_| is_short),
            moves: is_short.then(|| self.moves_of(plan)),
        })
    }

    fn moves_of(&self, plan: &Plan) -> Vec<String> {
        let mut moves = Vec::new();
        for next in plan.moves() {
            match next {
                Move::Start if self.puzzle.allows_preparation() => moves.push("start".into()),
                Move::Start => {}
                Move::Step(step) => {
                    moves.extend(step.flip.indices().map(|glass| glass.to_string()));
                    moves.push("wait".into());
                }
            }
        }
        moves
    }

    fn is_preparing(&self) -> bool {
        self.puzzle.allows_preparation() && !self.moves.contains(&Move::Start)
    }

    fn turn(&mut self, glass: usize) -> Result<String> {
        if glass >= self.table.remaining().len() {
            return Err(Error::NoSuchGlass(glass).into());
        }
        let (only, name) = (GlassSet::new([glass])?, self.puzzle.glasses().name(glass));
        let is_back = self.turned.contains(glass);
        self.turned = if is_back { self.turned - only } else { self.turned | only };
        Ok(format!("turned {name}{}", if is_back { " back" } else { "" }))
    }

    fn wait(&mut self) -> Result<String> {
        let wait = self.table.step(self.turned)?;
        self.moves.push(Move::Step(Step { flip: std::mem::take(&mut self.turned), wait }));
        let glasses = self.puzzle.glasses();
        let ran_out: Vec<_> = self.table.ran_out().indices().map(|at| glasses.name(at)).collect();
        let time = glasses.unit().format(self.table.elapsed());
        Ok(format!("at {time}, {} ran out", ran_out.join(" and ")))
    }

    fn start(&mut self) -> Result<String> {
        if !self.is_preparing() {
            return Err(Error::StartedTwice.into());
        }
        self.moves.push(Move::Start);
        Ok("the measurement starts now".into())
    }
}
