//! The bands of a view. Each is darker than the last, so that they read in grey too.

use bevy_math::Vec2;
use contour::ContourBuilder;
use egui::{Color32, Rgba, lerp};
use galloper_core::table::{Grid, Outline, Point};

use super::canvas::{Canvas, oblong};

/// The grid is carried on this many squares past each edge, so that bands run off the table.
const OVERHANG: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    /// From quiet ground, through straw and orange, to a purple that is no army's colour.
    Danger,
    /// From slate, where no word comes, to white at the general's side.
    Command,
    /// Quiet ground, and nothing else.
    Quiet,
    /// Dusk over all that is out of sight. The ground keeps its colours.
    Fog,
}

#[derive(Debug, PartialEq)]
pub struct Shading {
    table: Vec2,
    ramp: Ramp,
    /// The outlines of all the ground that is in each band or a higher one, from the second up.
    contours: Vec<Vec<Outline>>,
}

impl Ramp {
    /// The colour of one of so many bands.
    pub fn colour(self, band: usize, bands: usize) -> Color32 {
        let (stops, band): (&[[u8; 3]], _) = match self {
            Self::Quiet => (&[[214, 214, 204]], 0),
            Self::Fog => (&[[20, 26, 44]], 0),
            Self::Danger => (
                &[
                    [232, 232, 228],
                    [236, 216, 160],
                    [242, 172, 60],
                    [234, 122, 68],
                    [196, 64, 96],
                    [104, 20, 92],
                ],
                // With fewer bands, it is the palest that is left out.
                if band > 1 { band + 6 - bands } else { band },
            ),
            Self::Command => (
                &[
                    [44, 48, 58],
                    [62, 92, 128],
                    [66, 140, 164],
                    [118, 190, 178],
                    [188, 226, 190],
                    [252, 250, 228],
                ],
                // The darkest is only for ground that cannot be reached at all.
                if bands == 6 { band } else { 1 + band * 4 / (bands - 1) },
            ),
        };
        let [r, g, b] = stops[band];
        Color32::from_rgb(r, g, b)
    }

    /// How much of the ground a band hides. A dark one must hide more, to keep its colour.
    fn opacity(self, band: usize, bands: usize) -> f32 {
        match (self, band) {
            (Self::Quiet, _) | (Self::Danger, 0) | (Self::Fog, 1..) => 0.0,
            (Self::Fog, 0) => 0.62,
            (Self::Danger, 1) => 0.3,
            (Self::Danger, _) => 1.0 - 0.3 * self.colour(band, bands).intensity(),
            (Self::Command, _) => 0.98 - 0.5 * self.colour(band, bands).intensity(),
        }
    }

    /// A band's colour as it is seen over open ground.
    pub fn as_seen(self, band: usize, bands: usize) -> Color32 {
        let [ground, colour] = [Color32::from_gray(204), self.colour(band, bands)].map(Rgba::from);
        lerp(ground..=colour, self.opacity(band, bands)).into()
    }
}

impl Shading {
    pub fn quiet(table: Vec2) -> Self {
        Self { table, ramp: Ramp::Quiet, contours: Vec::new() }
    }

    pub fn new(table: Vec2, ramp: Ramp, levels: &Grid, bands: usize) -> Self {
        let (size, pitch) = (levels.size() + 2 * OVERHANG, levels.pitch().0);
        let corner = Point::splat(-(OVERHANG as f32) * pitch);
        let squares =
            (0..size.y).flat_map(|y| (0..size.x).map(move |x| Vec2::new(x as f32, y as f32)));
        let values = Vec::from_iter(squares.map(|it| levels.at(corner + (it + 0.5) * pitch)));
        let edges = Vec::from_iter((1..bands).map(|band| band as f32 - 0.5));
        let lines =
            ContourBuilder::new(size.x as usize, size.y as usize, true).lines(&values, &edges);
        let outlines = |line: &contour::Line| {
            let rings = line.geometry().iter().map(|ring| {
                Outline(
                    ring.coords()
                        .skip(1)
                        .map(|it| corner + Vec2::new(it.x, it.y) * pitch)
                        .collect(),
                )
            });
            // A speck of one square says more of the grid than of the ground.
            rings.filter(|ring| ring.area() > pitch * pitch).map(|ring| eased(&ring)).collect()
        };
        let contours =
            lines.expect("there is a value for each square").iter().map(outlines).collect();
        Self { table, ramp, contours }
    }

    /// Whether the ground is painted in grey under it.
    pub fn quietens(&self) -> bool {
        self.ramp != Ramp::Fog
    }

    /// The band that a place is shown in.
    pub fn band_at(&self, at: Point) -> usize {
        let is_inside = |outlines: &&Vec<Outline>| {
            outlines.iter().filter(|it| it.contains(at)).count() % 2 == 1
        };
        self.contours.iter().filter(is_inside).count()
    }

    /// No band is painted over another, for each would hide more of the ground.
    pub fn canvas(&self) -> Canvas {
        let (mut canvas, bands) = (Canvas::default(), self.contours.len() + 1);
        let whole = vec![Outline(
            oblong(self.table / 2.0, Vec2::X, self.table.x * 1.5, self.table.y * 1.5).to_vec(),
        )];
        for (band, outer) in [&whole].into_iter().chain(&self.contours).enumerate() {
            let outlines = outer.iter().chain(self.contours.get(band).into_iter().flatten());
            let colour =
                self.ramp.colour(band, bands).gamma_multiply(self.ramp.opacity(band, bands));
            if colour != Color32::TRANSPARENT {
                canvas.fill(&Vec::from_iter(outlines.cloned()), colour);
            }
        }
        let pen = self.table.max_element() / 1100.0;
        for outline in self.contours.iter().flatten() {
            canvas.border(outline, pen, Color32::from_black_alpha(120));
        }
        canvas
    }
}

/// An outline with the steps of the grid worn off it.
fn eased(outline: &Outline) -> Outline {
    let worn = Outline(outline.sides().map(|[from, to]| from.midpoint(to)).collect());
    Outline(worn.sides().flat_map(|[a, b]| [a.lerp(b, 0.25), a.lerp(b, 0.75)]).collect())
}
