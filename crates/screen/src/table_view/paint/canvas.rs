//! Coloured triangles, painted one over another.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    color::{ColorToComponents, LinearRgba, Srgba},
    mesh::{Indices, Mesh, PrimitiveTopology},
};
use bevy_egui::egui::Color32;
use bevy_math::Vec2;
use galloper_core::table::{Outline, Point};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers, math::point, path,
};

/// How far a curve's triangles may stray from it, in inches.
const TOLERANCE: f32 = 0.02;

#[derive(Default)]
pub struct Canvas {
    corners: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    triangles: Vec<u32>,
    /// The last colour used, and its linear form, which is slow to work out.
    brush: (Color32, [f32; 4]),
}

impl Canvas {
    pub fn add(
        &mut self,
        corners: impl IntoIterator<Item = (Point, Color32)>,
        triangles: impl IntoIterator<Item = u32>,
    ) {
        let first = self.corners.len() as u32;
        self.triangles.extend(triangles.into_iter().map(|corner| first + corner));
        for (at, colour) in corners {
            if self.brush.0 != colour {
                let [r, g, b, a] = colour.to_srgba_unmultiplied();
                self.brush = (colour, LinearRgba::from(Srgba::rgba_u8(r, g, b, a)).to_f32_array());
            }
            self.corners.push([at.x, at.y, 0.0]);
            self.colours.push(self.brush.1);
        }
    }

    /// A shape whose every corner can be seen from its first.
    pub fn convex(&mut self, corners: &[Point], colour: Color32) {
        let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]);
        self.add(corners.iter().map(|&at| (at, colour)), fan);
    }

    /// A shape that shades from one colour at `middle` to another at its rim.
    pub fn glow(&mut self, middle: Point, rim: &[Point], [inner, outer]: [Color32; 2]) {
        let sides = rim.len() as u32;
        let fan = (0..sides).flat_map(|side| [0, side + 1, (side + 1) % sides + 1]);
        self.add([(middle, inner)].into_iter().chain(rim.iter().map(|&at| (at, outer))), fan);
    }

    /// A straight line with square ends.
    pub fn line(&mut self, [from, to]: [Point; 2], width: f32, colour: Color32) {
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.convex(&[from - side, to - side, to + side, from + side], colour);
    }

    /// Any shape. An outline inside another is a hole.
    pub fn fill(&mut self, outlines: &[Outline], colour: Color32) {
        let mut buffers = VertexBuffers::<Point, u32>::new();
        let mut output =
            BuffersBuilder::new(&mut buffers, |v: FillVertex| v.position().to_array().into());
        let path = trace(outlines.iter().map(|outline| &outline.0[..]), true);
        // A shape too tangled to fill is left unpainted, and the rules are none the worse.
        let _ = FillTessellator::new().tessellate_path(
            &path,
            &FillOptions::tolerance(TOLERANCE),
            &mut output,
        );
        self.add(buffers.vertices.into_iter().map(|at| (at, colour)), buffers.indices);
    }

    pub fn stroke(&mut self, points: &[Point], width: f32, colour: Color32) {
        self.stroke_path(&trace([points], false), width, colour);
    }

    pub fn border(&mut self, outline: &Outline, width: f32, colour: Color32) {
        self.stroke_path(&trace([&outline.0[..]], true), width, colour);
    }

    fn stroke_path(&mut self, path: &path::Path, width: f32, colour: Color32) {
        let mut buffers = VertexBuffers::<Point, u32>::new();
        let mut output =
            BuffersBuilder::new(&mut buffers, |v: StrokeVertex| v.position().to_array().into());
        let pen = StrokeOptions::tolerance(TOLERANCE).with_line_width(width);
        let pen = pen.with_line_join(LineJoin::Miter).with_line_cap(LineCap::Round);
        let _ = StrokeTessellator::new().tessellate_path(path, &pen, &mut output);
        self.add(buffers.vertices.into_iter().map(|at| (at, colour)), buffers.indices);
    }

    /// Parallel lines in direction `along`, cut to the outlines.
    pub fn hatch(
        &mut self,
        outlines: &[Outline],
        along: Vec2,
        [spacing, width]: [f32; 2],
        colour: Color32,
    ) {
        let across = along.perp();
        let levels =
            outlines.iter().flat_map(|outline| &outline.0).map(|at| at.dot(across) / spacing);
        let (low, high) =
            levels.fold((f32::MAX, f32::MIN), |(low, high), l| (low.min(l), high.max(l)));
        for level in (low.ceil() as i32..=high as i32).map(|level| level as f32 * spacing) {
            let mut cuts: Vec<Point> = (outlines.iter().flat_map(Outline::sides))
                .filter_map(|[from, to]| {
                    let (a, b) = (from.dot(across) - level, to.dot(across) - level);
                    ((a > 0.0) != (b > 0.0)).then(|| from.lerp(to, a / (a - b)))
                })
                .collect();
            cuts.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
            for ends in cuts.chunks_exact(2) {
                self.line([ends[0], ends[1]], width, colour);
            }
        }
    }

    pub fn into_mesh(mut self) -> Mesh {
        if self.triangles.is_empty() {
            // The renderer will not take a mesh with nothing in it.
            self.convex(&[Point::ZERO; 3], Color32::TRANSPARENT);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.corners)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.triangles))
    }
}

fn trace<'a>(lines: impl IntoIterator<Item = &'a [Point]>, closed: bool) -> path::Path {
    let mut builder = path::Path::builder();
    for line in lines {
        let Some((first, rest)) = line.split_first() else { continue };
        builder.begin(point(first.x, first.y));
        for at in rest {
            builder.line_to(point(at.x, at.y));
        }
        builder.end(closed);
    }
    builder.build()
}

pub fn ellipse(centre: Point, radii: Vec2, sides: usize) -> Vec<Point> {
    (0..sides)
        .map(|side| centre + Vec2::from_angle(TAU * side as f32 / sides as f32) * radii)
        .collect()
}

/// A rectangle of this length in direction `along`, and this breadth across it.
pub fn oblong(centre: Point, along: Vec2, length: f32, breadth: f32) -> [Point; 4] {
    let (ahead, aside) = (along * length / 2.0, along.perp() * breadth / 2.0);
    [-ahead - aside, ahead - aside, ahead + aside, aside - ahead].map(|corner| centre + corner)
}

/// Points scattered evenly but not regularly over an area, from north to south.
pub fn scatter(area: &Outline, spacing: f32, dice: &mut galloper_core::chance::Dice) -> Vec<Point> {
    /// A vast area is scattered more thinly, so that it costs no more than this to paint.
    const MOST: f32 = 2500.0;
    let [low, high] = area.bounds();
    let spacing = spacing.max(((high - low).element_product() / MOST).sqrt());
    let size = ((high - low) / spacing).as_uvec2() + 1;
    let squares = (0..size.y).rev().flat_map(|y| (0..size.x).map(move |x| (x, y)));
    let spots = squares.map(|(x, y)| {
        let stagger = Vec2::new(x as f32 + (y % 2) as f32 / 2.0, y as f32);
        low + (stagger + Vec2::new(dice.between(-0.3, 0.3), dice.between(-0.3, 0.3))) * spacing
    });
    spots.filter(|&spot| area.contains(spot)).collect()
}
