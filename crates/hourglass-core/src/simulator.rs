use crate::{Error, GlassSet, Glasses};

/// Glasses on a table, turned and watched one step at a time. It knows only the rules.
///
/// ```
/// use hourglass_core::{GlassSet, Glasses, Simulator};
///
/// let mut table = Simulator::new(&Glasses::new(&[4, 7])?);
/// assert!(table.step(GlassSet::EMPTY).is_err());
/// assert_eq!(table.step(GlassSet::new([0, 1])?)?, 4);
/// assert_eq!(table.remaining(), [0, 3]);
/// # Ok::<(), hourglass_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Simulator {
    glasses: Glasses,
    remaining: Vec<u64>,
    ran_out: GlassSet,
    elapsed: u128,
    steps: u64,
    flips: u64,
}

impl Simulator {
    /// Time 0, with every glass empty.
    pub fn new(glasses: &Glasses) -> Self {
        Self {
            glasses: glasses.clone(),
            remaining: vec![0; glasses.capacities().len()],
            ran_out: GlassSet::EMPTY,
            elapsed: 0,
            steps: 0,
            flips: 0,
        }
    }

    /// Turns the glasses in `flip`, waits until the next glass runs out, and returns that wait.
    ///
    /// # Errors
    /// [`Error::NoSuchGlass`] or [`Error::NothingRunning`]. A refused step changes nothing.
    pub fn step(&mut self, flip: GlassSet) -> Result<u64, Error> {
        if let Some(glass) = flip.indices().find(|&glass| glass >= self.remaining.len()) {
            return Err(Error::NoSuchGlass(glass));
        }
        // No glass is full when a step ends, so a turned glass always runs, and this error can
        // only follow an empty `flip`.
        for glass in flip.indices() {
            self.remaining[glass] = self.glasses.capacities()[glass] - self.remaining[glass];
        }
        let running = self.remaining.iter().copied().filter(|&sand| sand > 0);
        let wait = running.min().ok_or(Error::NothingRunning { step: self.steps + 1 })?;

        self.ran_out = GlassSet::EMPTY;
        for (glass, sand) in self.remaining.iter_mut().enumerate() {
            if *sand == wait {
                self.ran_out = self.ran_out | GlassSet::only(glass);
            }
            *sand = sand.saturating_sub(wait);
        }
        self.elapsed += u128::from(wait);
        self.steps += 1;
        self.flips += flip.len() as u64;
        Ok(wait)
    }

    /// The glasses.
    pub fn glasses(&self) -> &Glasses {
        &self.glasses
    }

    /// The ticks of sand in each upper bulb.
    pub fn remaining(&self) -> &[u64] {
        &self.remaining
    }

    /// The glasses that ran out as the last step ended.
    pub fn ran_out(&self) -> GlassSet {
        self.ran_out
    }

    /// The ticks since time 0.
    pub fn elapsed(&self) -> u128 {
        self.elapsed
    }

    /// The steps so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The glasses turned so far, counted each time.
    pub fn flips(&self) -> u64 {
        self.flips
    }
}
