//! PNG pictures: scaled by averaging, then cut at a threshold or dithered. Dark is live.

use std::io::Cursor;
use std::ops::Range;

use ndarray::{Array2, s};

use super::ReadOptions;
use super::canvas::{MAX_POPULATION, check_size};
use crate::format::fault::{Fault, Parsed};
use crate::life::{Picture, Rect};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const MAX_PIXELS: u64 = 1 << 25;
/// Shades closer than this, out of 255, are taken for one shade.
const LEAST_CONTRAST: u8 = 16;

pub fn read(bytes: &[u8], options: &ReadOptions) -> Parsed<Picture> {
    let mut ink = decode(bytes, options.invert)?;
    if let Some(width) = options.width {
        ink = scaled(&ink, width)?;
    }
    check_size(ink.ncols() as i64, ink.nrows() as i64).map_err(Fault::new)?;
    let live = if options.dither { dithered(&ink) } else { thresholded(&ink) };
    if live.iter().filter(|live| **live).count() as u64 > MAX_POPULATION {
        return Err(Fault::new(format!(
            "the picture is past the limit of {MAX_POPULATION} live cells; scale it with --width"
        )));
    }
    Ok(Picture::from_fn(Rect::sized(live.ncols(), live.nrows()), |x, y| {
        Some(live[(y as usize, x as usize)])
    }))
}

/// How much each pixel tends to be live, from 0 to 255. Transparent pixels are dead.
fn decode(bytes: &[u8], invert: bool) -> Parsed<Array2<u8>> {
    let damaged = |error| Fault::new(format!("the PNG picture is damaged: {error}"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Fault::new(format!(
            "a picture of {width}x{height} is past the limit of {MAX_PIXELS} pixels"
        )));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    let samples = frame.color_type.samples();
    Ok(Array2::from_shape_fn((frame.height as usize, frame.width as usize), |(y, x)| {
        let pixel = &buffer[y * frame.line_size + x * samples..][..samples];
        let sample = |index: usize| u32::from(pixel[index]);
        // The luma weights of ITU-R BT.601.
        let light = if samples < 3 {
            sample(0)
        } else {
            (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000
        };
        let opacity = if samples % 2 == 0 { sample(samples - 1) } else { 255 };
        (if invert { light } else { 255 - light } * opacity / 255) as u8
    }))
}

/// Each cell is the mean of the pixels that it covers. The proportions are kept.
fn scaled(ink: &Array2<u8>, width: usize) -> Parsed<Array2<u8>> {
    if width == 0 {
        return Err(Fault::new("the width must be at least 1"));
    }
    let height = (width as f64 * ink.nrows() as f64 / ink.ncols() as f64).round().max(1.0) as i64;
    check_size(width.try_into().unwrap_or(i64::MAX), height).map_err(Fault::new)?;
    let height = height as usize;
    let covered = |cell: usize, cells: usize, pixels: usize| -> Range<usize> {
        let start = cell * pixels / cells;
        start..((cell + 1) * pixels / cells).max(start + 1)
    };
    Ok(Array2::from_shape_fn((height, width), |(y, x)| {
        let block = ink.slice(s![covered(y, height, ink.nrows()), covered(x, width, ink.ncols())]);
        (block.iter().map(|&pixel| u64::from(pixel)).sum::<u64>() / block.len() as u64) as u8
    }))
}

/// Cuts halfway between the lightest and the darkest shade, so that pale drawings work too.
fn thresholded(ink: &Array2<u8>) -> Array2<bool> {
    let (least, most) =
        ink.fold((u8::MAX, 0), |(least, most), &shade| (least.min(shade), most.max(shade)));
    let threshold =
        if most.saturating_sub(least) < LEAST_CONTRAST { 127 } else { least.midpoint(most) };
    ink.mapv(|shade| shade > threshold)
}

/// Floyd and Steinberg's error diffusion.
fn dithered(ink: &Array2<u8>) -> Array2<bool> {
    let mut live = Array2::default(ink.dim());
    // The error carried to column x is at x + 1.
    let mut carried = vec![0.0; ink.ncols() + 2];
    for y in 0..ink.nrows() {
        let mut below = vec![0.0; carried.len()];
        for x in 0..ink.ncols() {
            let shade = f32::from(ink[(y, x)]) + carried[x + 1];
            live[(y, x)] = shade > 127.5;
            let share = (shade - if live[(y, x)] { 255.0 } else { 0.0 }) / 16.0;
            carried[x + 2] += 7.0 * share;
            below[x] += 3.0 * share;
            below[x + 1] += 5.0 * share;
            below[x + 2] += share;
        }
        carried = below;
    }
    live
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_grey(
        width: usize,
        height: usize,
        light: impl Fn(usize, usize) -> u8,
        options: ReadOptions,
    ) -> Vec<String> {
        let pixels: Vec<_> =
            (0..width * height).map(|index| light(index % width, index / width)).collect();
        let mut bytes = Vec::new();
        let encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        read(&bytes, &options).unwrap().rows()
    }

    #[test]
    fn scaling_averages_and_keeps_the_proportions() {
        // Squares of 10 pixels, each with a speck of the other colour in its corner.
        let light =
            |x: usize, y: usize| if (x / 10 == y / 10) != (x % 10 + y % 10 == 0) { 0 } else { 255 };
        let scaled =
            |width, invert| ReadOptions { width: Some(width), invert, ..Default::default() };
        assert_eq!(read_grey(30, 20, light, scaled(3, false)), ["O..", ".O."]);
        assert_eq!(read_grey(30, 20, light, scaled(3, true)), [".OO", "O.O"]);
        assert_eq!(read_grey(2, 1, |x, _| 255 * x as u8, scaled(4, false)), ["OO..", "OO.."]);
    }

    #[test]
    fn dithering_turns_a_shade_into_a_density() {
        for (light, percent) in [(0, 100), (64, 75), (128, 50), (204, 20), (255, 0)] {
            let rows = read_grey(
                100,
                100,
                |_, _| light,
                ReadOptions { dither: true, ..Default::default() },
            );
            assert!(rows.concat().matches('O').count().abs_diff(100 * percent) < 100, "{light}");
        }
    }
}
