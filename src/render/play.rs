//! Plays a pattern live in the terminal, two cells to a character.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::life::{LiveCells, Rect, Rule, Stage};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const CLEAR_REST_OF_LINE: &str = "\x1b[K";
/// The longest that a pause goes without looking for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

/// Shows steps 0 to `steps` in place on stdout, until `stop` is set. The last one shown stays.
pub fn play(
    start: &LiveCells,
    rule: &Rule,
    stage: Stage,
    steps: usize,
    delay: Duration,
    stop: &AtomicBool,
) -> io::Result<()> {
    let _cursor = HiddenCursor::new()?;
    let mut cells = start.clone();
    let mut terminal = columns_and_rows();
    let mut camera = Camera::new(cells.bounds(), stage, terminal);
    // What takes the cursor back to where the next frame starts.
    let mut rewind = String::new();
    for step in 0..=steps {
        let shown = Instant::now();
        if terminal != columns_and_rows() {
            // The terminal may have wrapped the old lines, so they cannot be counted back.
            terminal = columns_and_rows();
            camera = Camera::new(cells.bounds(), stage, terminal);
            rewind = CLEAR_SCREEN.to_string();
        }
        if stage == Stage::Plane {
            camera.follow(cells.bounds());
        }
        let mut lines = camera.lines(&cells);
        let status =
            format!("step {step} of {steps}, population {}{}", cells.len(), camera.note(&cells));
        lines.push(status.chars().take(terminal.0.saturating_sub(1)).collect());
        let frame: String =
            lines.iter().flat_map(|line| ["\r", line, CLEAR_REST_OF_LINE, "\n"]).collect();
        send(&(rewind + &frame))?;
        rewind = format!("\x1b[{}A", lines.len());

        if step < steps {
            cells = cells.step(rule, stage);
            while shown.elapsed() < delay && !stop.load(Ordering::Relaxed) {
                std::thread::sleep(delay.saturating_sub(shown.elapsed()).min(POLL));
            }
        }
        if stop.load(Ordering::Relaxed) {
            break;
        }
    }
    Ok(())
}

fn send(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

fn columns_and_rows() -> (usize, usize) {
    #[cfg(unix)]
    {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: this request writes one `winsize`, and on failure leaves it as it is.
        unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &raw mut size) };
        if size.ws_col > 0 && size.ws_row > 0 {
            return (size.ws_col.into(), size.ws_row.into());
        }
    }
    (80, 24)
}

/// Brings the cursor back however playing ends.
struct HiddenCursor;

impl HiddenCursor {
    fn new() -> io::Result<HiddenCursor> {
        send(HIDE_CURSOR).map(|()| HiddenCursor)
    }
}

impl Drop for HiddenCursor {
    fn drop(&mut self) {
        // This also wipes the "^C" that the terminal echoes. If stdout is gone, so is the cursor.
        _ = send(&format!("\r{CLEAR_REST_OF_LINE}{SHOW_CURSOR}"));
    }
}

/// The cells in view. A dot is half a character, and stands for `scale` by `scale` cells.
struct Camera {
    window: Rect,
    scale: usize,
}

impl Camera {
    /// Shows a whole board, or as much of the plane about `pattern` as the terminal has room for.
    fn new(pattern: Rect, stage: Stage, (columns, rows): (usize, usize)) -> Camera {
        // Room is kept for the border, the status line, and the cursor to the right and below.
        let (across, down) = (columns.saturating_sub(3).max(1), 2 * rows.saturating_sub(4).max(1));
        let subject = stage.board().unwrap_or(pattern);
        let scale = subject.width().div_ceil(across).max(subject.height().div_ceil(down)).max(1);
        let window =
            stage.board().unwrap_or(centred(Rect::sized(across * scale, down * scale), pattern));
        Camera { window, scale }
    }

    /// Jumps to a pattern that has left the view, if all of it can be brought back.
    fn follow(&mut self, pattern: Rect) {
        let fits =
            pattern.width() <= self.window.width() && pattern.height() <= self.window.height();
        if fits && self.window.union(pattern) != self.window {
            self.window = centred(self.window, pattern);
        }
    }

    /// The view as lines of text, in a border.
    fn lines(&self, cells: &LiveCells) -> Vec<String> {
        let Camera { window, scale } = *self;
        let columns = window.width().div_ceil(scale);
        let mut rows = vec![vec![0; columns]; window.height().div_ceil(2 * scale)];
        for (x, y) in cells.iter().filter(|&(x, y)| window.contains(x, y)) {
            let (x, y) = ((x - window.left) as usize / scale, (y - window.top) as usize / scale);
            rows[y / 2][x] |= 1 << (y % 2);
        }
        let line = |row: &Vec<usize>| {
            let dots: String = row.iter().map(|&halves| [' ', '▀', '▄', '█'][halves]).collect();
            format!("│{dots}│")
        };
        let border = "─".repeat(columns);
        [format!("┌{border}┐")]
            .into_iter()
            .chain(rows.iter().map(line))
            .chain([format!("└{border}┘")])
            .collect()
    }

    /// What the view hides, for the status line.
    fn note(&self, cells: &LiveCells) -> String {
        let mut note = String::new();
        let hidden = cells.iter().filter(|&(x, y)| !self.window.contains(x, y)).count();
        if hidden > 0 {
            note += &format!(" ({hidden} out of view)");
        }
        if self.scale > 1 {
            note += &format!(", a dot is {0}x{0} cells", self.scale);
        }
        note
    }
}

/// A rectangle of the size of `window`, with `subject` in its middle.
fn centred(window: Rect, subject: Rect) -> Rect {
    let slack = |outer: usize, inner: usize| (outer.saturating_sub(inner) / 2) as i32;
    Rect::sized(window.width(), window.height()).moved(
        subject.left - slack(window.width(), subject.width()),
        subject.top - slack(window.height(), subject.height()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glider() -> LiveCells {
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect()
    }

    #[test]
    fn two_rows_of_cells_share_a_line() {
        let camera = Camera::new(glider().bounds(), Stage::Torus(Rect::sized(4, 3)), (80, 24));
        assert_eq!(camera.lines(&glider()), ["┌────┐", "│ ▀▄ │", "│▀▀▀ │", "└────┘"]);
    }

    #[test]
    fn the_view_keeps_up_with_a_glider() {
        let mut camera = Camera::new(glider().bounds(), Stage::Plane, (20, 10));
        for cells in glider().evolution(&Rule::life(), Stage::Plane).take(200) {
            camera.follow(cells.bounds());
            assert!(cells.iter().all(|(x, y)| camera.window.contains(x, y)));
        }
    }

    #[test]
    fn a_large_pattern_is_scaled_to_fit_the_terminal() {
        let corners: LiveCells = [(-500, -70), (499, 300)].into_iter().collect();
        for (columns, rows) in [(80, 24), (200, 7), (5, 50)] {
            let lines =
                Camera::new(corners.bounds(), Stage::Plane, (columns, rows)).lines(&corners);
            assert!(
                lines.len() + 2 <= rows && lines.iter().all(|line| line.chars().count() < columns)
            );
            assert_eq!(lines.concat().matches(['▀', '▄', '█']).count(), 2);
        }
    }
}
