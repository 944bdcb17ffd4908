//! Looping GIFs. After the first frame, each holds only the pixels that change.

use std::borrow::Cow;

use super::board::{Board, View};
use super::encode::{failed, rasterize};
use super::figure::{Figure, pixels, text_width};
use super::film::{Film, Playback};
use super::heading::Heading;
use super::theme::Palette;
use super::{Scene, Style, check_options};
use crate::error::Result;
use crate::life::{LiveCells, Rect};

/// The room that the board aims to fill, in pixels.
const TARGET: (usize, usize) = (800, 560);
/// A torus changes all over at every step, so its file would be far larger at that size.
const TORUS_TARGET: (usize, usize) = (600, 360);
const MAX_CHOSEN_CELL_SIZE: usize = 32;
const MIN_PAGE_WIDTH: i32 = 440;
const MARGIN: i32 = 16;
const TEXT_SIZE: i32 = 16;
const REST_MS: u32 = 3000;
/// The animation ends early rather than encode more pixels than this: a few seconds' work.
const MAX_ENCODED_PIXELS: usize = 1_500_000_000;

/// The scene as a looping GIF, with a step counter.
pub(crate) fn animation(
    scene: &Scene,
    style: &Style,
    playback: Playback,
    delay_ms: u32,
) -> Result<Vec<u8>> {
    let (wanted, last_delay_ms) = match playback {
        Playback::Run { frames } => (frames, delay_ms),
        Playback::RestOnLast => (scene.frames.len(), delay_ms.max(REST_MS)),
    };
    check_options(style, wanted, delay_ms)?;
    let Film { mut frames, view } = Film::of(scene, style, playback)?;
    let cell_size = style.cell_size.unwrap_or_else(|| chosen_cell_size(&view));
    view.check(cell_size)?;
    if playback != Playback::RestOnLast {
        frames.truncate(affordable(&frames, &view, cell_size));
    }
    let mut caption = vec![scene.caption.clone(), view.note()];
    if frames.len() < wanted {
        caption.push(format!("too large to follow past step {}", frames.len() - 1));
    }
    let heading = Heading { title: &scene.title, caption, key: view.key(&scene.marks) };
    let mut screen = Screen::new(scene, style, &heading, view, cell_size as i32, frames.len() - 1)?;

    let (width, height) = (screen.page.width() as u16, screen.page.height() as u16);
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, screen.palette.bytes()).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for (step, cells) in frames.iter().enumerate() {
        let before = step.checked_sub(1).map(|before| &frames[before]);
        let patch = screen.advance(before, cells, step)?;
        let delay_ms = if step + 1 == frames.len() { last_delay_ms } else { delay_ms };
        let frame = gif::Frame {
            delay: ((delay_ms + 5) / 10) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: before.map(|_| Palette::UNCHANGED),
            left: patch.area.left as u16,
            top: patch.area.top as u16,
            width: patch.area.width() as u16,
            height: patch.area.height() as u16,
            buffer: Cow::Owned(patch.indices),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(failed)?;
    }
    encoder.into_inner().map_err(failed)
}

fn chosen_cell_size(view: &View) -> u32 {
    let (width, height) = (view.window.width(), view.window.height());
    let (across, down) = if view.tile.is_some() { TORUS_TARGET } else { TARGET };
    let least = if width.max(height) <= 500 { 2 } else { 1 };
    (across / width).min(down / height).clamp(least, MAX_CHOSEN_CELL_SIZE) as u32
}

/// How many frames can be encoded within the limit, if each one that changes costs the whole board.
fn affordable(frames: &[LiveCells], view: &View, cell_size: u32) -> usize {
    let changes = MAX_ENCODED_PIXELS / (view.window.cell_count() * cell_size.pow(2) as usize);
    (1..frames.len())
        .filter(|&step| frames[step] != frames[step - 1])
        .nth(changes)
        .unwrap_or(frames.len())
}

/// Palette indices for a rectangle of the page.
#[derive(Clone)]
struct Patch {
    area: Rect,
    indices: Vec<u8>,
}

impl Patch {
    fn offset(&self, x: i32, y: i32) -> usize {
        (y - self.area.top) as usize * self.area.width() + (x - self.area.left) as usize
    }

    /// Copies a part that lies in both patches.
    fn copy(&mut self, source: &Patch, part: Rect) {
        for y in part.top..part.bottom {
            let (from, to) = (source.offset(part.left, y), self.offset(part.left, y));
            self.indices[to..][..part.width()]
                .copy_from_slice(&source.indices[from..][..part.width()]);
        }
    }
}

/// The page is drawn twice, with every cell dead and every cell live. Frames are cut from those.
struct Screen<'a> {
    style: &'a Style,
    palette: Palette,
    page: Rect,
    board: Board,
    dead: Patch,
    live: Patch,
    /// The step counter as it was last drawn.
    counter: Patch,
}

impl<'a> Screen<'a> {
    fn new(
        scene: &Scene,
        style: &'a Style,
        heading: &Heading,
        view: View,
        cell_size: i32,
        last_step: usize,
    ) -> Result<Screen<'a>> {
        let colors = style.theme.colors();
        let mut palette = Palette::of(style.theme);
        let board_width = view.window.width() as i32 * cell_size;
        let width = (board_width.max(heading.width(TEXT_SIZE)) + 2 * MARGIN).max(MIN_PAGE_WIDTH);
        let counter_height = TEXT_SIZE * 5 / 4;
        let mut draw = |is_live: bool| -> Result<(Patch, Board)> {
            let mut figure = Figure::new(width, 0, colors.page);
            let top = heading.draw(&mut figure, MARGIN, TEXT_SIZE, colors) + counter_height + 4;
            let board = Board { view, cell_size, origin: ((width - board_width) / 2, top) };
            board.draw(&mut figure, |_, _| is_live, &scene.marks, None, colors);
            figure.height = board.pixels_of(view.window).bottom + MARGIN;
            let area = pixels(0, 0, width, figure.height);
            Ok((Patch { area, indices: rasterize(&figure, &mut palette)? }, board))
        };
        let ((dead, board), (live, _)) = (draw(false)?, draw(true)?);
        // A frame is one rectangle round the counter and the changed cells: least from the middle.
        let counter_width = text_width(&format!("step {last_step}"), TEXT_SIZE) + 2;
        let top = board.origin.1 - counter_height - 3;
        let area = pixels((width - counter_width) / 2, top, counter_width, counter_height);
        let counter = Patch { area, indices: vec![Palette::UNCHANGED; area.cell_count()] };
        Ok(Screen { style, palette, page: dead.area, board, dead, live, counter })
    }

    /// The pixels that turn the frame before, or nothing, into this one.
    fn advance(
        &mut self,
        before: Option<&LiveCells>,
        cells: &LiveCells,
        step: usize,
    ) -> Result<Patch> {
        let (born, died) = match before {
            Some(before) => {
                (self.places(&cells.without(before)), self.places(&before.without(cells)))
            }
            None => (self.places(cells), Vec::new()),
        };
        let counter = self.draw_counter(step)?;
        let changes =
            counter.indices.iter().zip(&self.counter.indices).map(|(new, old)| new != old);
        let changed = counter.area.cells().zip(changes).filter(|&(_, is_changed)| is_changed);
        let digits = Rect::around(changed.map(|(pixel, _)| pixel));
        let area = born.iter().chain(&died).copied().fold(digits, Rect::union);
        let mut patch = match before {
            Some(_) => Patch { area, indices: vec![Palette::UNCHANGED; area.cell_count()] },
            None => self.dead.clone(),
        };
        patch.copy(&counter, digits);
        born.iter().for_each(|&part| patch.copy(&self.live, part));
        died.iter().for_each(|&part| patch.copy(&self.dead, part));
        self.counter = counter;
        Ok(patch)
    }

    fn draw_counter(&mut self, step: usize) -> Result<Patch> {
        let (area, colors) = (self.counter.area, self.style.theme.colors());
        let mut figure = Figure::new(area.width() as i32, area.height() as i32, colors.page);
        figure.text(&format!("step {step}"), (0, TEXT_SIZE * 7 / 8), TEXT_SIZE, colors.ink);
        Ok(Patch { area, indices: rasterize(&figure, &mut self.palette)? })
    }

    /// The pixels of every place in view that shows one of these cells.
    fn places(&self, cells: &LiveCells) -> Vec<Rect> {
        let View { window, tile, .. } = self.board.view;
        // On a torus a cell recurs at every multiple of the tile; on the plane it is seen once at most.
        let repeats = |at: i32, from: i32, to: i32, period: Option<usize>| match period {
            Some(period) => (from + (at - from).rem_euclid(period as i32)..to).step_by(period),
            None => (at.max(from)..(at + 1).min(to)).step_by(1),
        };
        let mut places = Vec::new();
        for (x, y) in cells.iter() {
            for y in repeats(y, window.top, window.bottom, tile.map(Rect::height)) {
                let row = repeats(x, window.left, window.right, tile.map(Rect::width));
                places.extend(row.map(|x| self.board.pixels_of(Rect::sized(1, 1).moved(x, y))));
            }
        }
        places
    }
}
