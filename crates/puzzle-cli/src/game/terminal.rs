//! Takes over the terminal, and gives it back however the process ends.

use std::io::{self, IsTerminal, Stdout};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, ensure};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, terminal};
use ratatui::{Frame, Terminal};

/// Whether there is anything to restore. Leaving the alternate screen twice would move the cursor
/// back over a panic's message.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode, on its alternate screen, reporting the mouse.
pub(super) struct Screen(Terminal<CrosstermBackend<Stdout>>);

impl Screen {
    pub(super) fn enter() -> anyhow::Result<Self> {
        ensure!(io::stdout().is_terminal(), "a game needs a terminal, and the output is not one");
        // The hook runs before any destructor, so the message lands on the ordinary screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
        }));
        #[cfg(unix)]
        restore_on_signals()?;

        let screen = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        // A signal waits for this lock, so it cannot find the terminal half taken.
        let mut stdout = io::stdout().lock();
        terminal::enable_raw_mode().context("a game needs a terminal to read keys from")?;
        TAKEN.store(true, Ordering::SeqCst);
        execute!(stdout, EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }

    pub(super) fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // Likewise, a signal cannot cut an escape sequence in two.
        let _whole_frame = io::stdout().lock();
        self.0.draw(render).map(drop)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    let mut stdout = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail, the terminal is gone and there is nobody to tell.
        let _ = execute!(stdout, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// On a thread of its own, so that a signal need not wait for a key or a hint.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _no_more_frames = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
