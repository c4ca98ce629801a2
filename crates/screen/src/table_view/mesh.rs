//! A canvas as coloured triangles, which are sharp at any zoom.

use bevy::{
    asset::RenderAssetUsages,
    color::{ColorToComponents, LinearRgba, Srgba},
    mesh::{Indices, Mesh, PrimitiveTopology},
};
use bevy_egui::egui::{self, Color32, Pos2};
use galloper_core::table::Point;
use galloper_picture::paint::{Canvas, Daub};
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers, math::point, path,
};

/// How far a curve's triangles may stray from it, in inches.
const TOLERANCE: f32 = 0.02;

#[derive(Default)]
pub struct Triangles {
    corners: Vec<(Point, Color32)>,
    triangles: Vec<u32>,
}

pub fn mesh(canvas: &Canvas) -> Mesh {
    let mut all = Triangles::of(canvas);
    // The renderer will not take a mesh with nothing in it.
    all.add([(Point::ZERO, Color32::TRANSPARENT)], [0; 3]);
    let places = Vec::from_iter(all.corners.iter().map(|(at, _)| [at.x, at.y, 0.0]));
    // A linear colour is slow to work out, and most corners have that of the one before.
    let colours = all.corners.chunk_by(|a, b| a.1 == b.1).flat_map(|alike| {
        let [r, g, b, a] = alike[0].1.to_srgba_unmultiplied();
        std::iter::repeat_n(
            LinearRgba::from(Srgba::rgba_u8(r, g, b, a)).to_f32_array(),
            alike.len(),
        )
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colours))
        .with_inserted_indices(Indices::U32(all.triangles))
}

impl Triangles {
    pub fn of(canvas: &Canvas) -> Self {
        let mut all = Self::default();
        for daub in &canvas.0 {
            all.paint(daub);
        }
        all
    }

    /// Adds them to a mesh for egui, with each corner where `place` puts it.
    pub fn lay_on(&self, mesh: &mut egui::Mesh, place: impl Fn(Point) -> Pos2) {
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(self.triangles.iter().map(|corner| first + corner));
        for &(at, colour) in &self.corners {
            mesh.colored_vertex(place(at), colour);
        }
    }

    fn add(
        &mut self,
        corners: impl IntoIterator<Item = (Point, Color32)>,
        triangles: impl IntoIterator<Item = u32>,
    ) {
        let first = self.corners.len() as u32;
        self.triangles.extend(triangles.into_iter().map(|corner| first + corner));
        self.corners.extend(corners);
    }

    /// A shape too tangled to fill is left unpainted, and the rules are none the worse.
    fn paint(&mut self, daub: &Daub) {
        let mut buffers = VertexBuffers::<Point, u32>::new();
        let colour = match *daub {
            Daub::Convex(ref corners, colour) => {
                let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner - 1, corner]);
                return self.add(corners.iter().map(|&at| (at, colour)), fan);
            }
            Daub::Glow { middle, ref rim, colours: [inner, outer] } => {
                let sides = rim.len() as u32;
                let fan = (0..sides).flat_map(|side| [0, side + 1, (side + 1) % sides + 1]);
                let rim = rim.iter().map(|&at| (at, outer));
                return self.add([(middle, inner)].into_iter().chain(rim), fan);
            }
            Daub::Mottle { ref corners, row } => {
                let squares = (0..corners.len() as u32 - row).filter(|at| (at + 1) % row != 0);
                let halves = |at| [at, at + 1, at + row, at + 1, at + row + 1, at + row];
                return self.add(corners.iter().copied(), squares.flat_map(halves));
            }
            Daub::Fill(ref outlines, colour) => {
                let _ = FillTessellator::new().tessellate_path(
                    &trace(outlines.iter().map(|outline| &outline.0[..]), true),
                    &FillOptions::tolerance(TOLERANCE),
                    &mut BuffersBuilder::new(&mut buffers, |it: FillVertex| {
                        it.position().to_array().into()
                    }),
                );
                colour
            }
            Daub::Stroke { ref points, is_closed, width, colour } => {
                let pen = StrokeOptions::tolerance(TOLERANCE).with_line_width(width);
                let _ = StrokeTessellator::new().tessellate_path(
                    &trace([&points[..]], is_closed),
                    &pen.with_line_join(LineJoin::Miter).with_line_cap(LineCap::Round),
                    &mut BuffersBuilder::new(&mut buffers, |it: StrokeVertex| {
                        it.position().to_array().into()
                    }),
                );
                colour
            }
        };
        self.add(buffers.vertices.into_iter().map(|at| (at, colour)), buffers.indices);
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
