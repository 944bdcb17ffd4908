//! The results as a dot plot: a column for each row of the table, on a logarithmic scale.

use std::path::Path;

use plotters::prelude::*;
use plotters::style::register_font;

use crate::cases::Case;
use crate::programs::Timing;
use crate::report::median;
use crate::{Result, Row};

const FONT: &[u8] = include_bytes!("../../assets/DejaVuSans-subset.ttf");

type Series = (&'static str, RGBColor, fn(&Row) -> Option<Timing>);

/// Okabe and Ito's colours, which stay apart with any colour vision.
const SERIES: [Series; 4] = [
    ("lifeilp", RGBColor(0, 114, 178), |row| Some(median(&row.one_thread))),
    ("rlifesrc", RGBColor(230, 159, 0), |row| row.rlifesrc),
    ("Logic Life Search", RGBColor(204, 121, 167), |row| row.lls),
    ("the blog's program", RGBColor(0, 158, 115), |row| row.blog),
];

pub fn draw(rows: &[(&Case, &Row)], path: &Path) -> Result<()> {
    register_font("sans-serif", FontStyle::Normal, FONT).map_err(|_| "the font is damaged")?;
    let canvas = SVGBackend::new(path, (1100, 480)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Time on one thread; a hollow dot is a run that was cut off", ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(-1..rows.len() as i32, (0.001..2000.0).log_scale())?;
    let name =
        |&column: &i32| rows.get(column as usize).map_or(String::new(), |row| row.0.name.clone());
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(("sans-serif", 14))
        .x_labels(rows.len() + 2)
        .x_label_formatter(&name)
        .y_label_formatter(&|seconds| format!("{}", *seconds as f32))
        .x_desc("row")
        .y_desc("seconds")
        .draw()?;
    for (label, colour, timing) in SERIES {
        let dots = (0..).zip(rows).filter_map(|(column, (_, row))| {
            let timing = timing(row)?;
            let style =
                if timing.answer.is_some() { colour.filled() } else { colour.stroke_width(2) };
            Some(Circle::new((column, timing.seconds), 5, style))
        });
        chart
            .draw_series(dots)?
            .label(label)
            .legend(move |(x, y)| Circle::new((x + 12, y), 5, colour.filled()));
    }
    let mut legend = chart.configure_series_labels();
    legend
        .position(SeriesLabelPosition::UpperLeft)
        .background_style(WHITE)
        .label_font(("sans-serif", 14));
    legend.draw()?;
    Ok(canvas.present()?)
}
