//! Places markers and arcs on the terrain of a mesh. The result does not depend on the view.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec3;

use super::marker_index::MarkerIndex;
use super::{ArcEnd, GeoArc, Marker};
use crate::geometry::prepared_mesh::PreparedMesh;
use crate::image::Color;
use crate::math::trigonometry::{atan2, sin_cos};

/// The greatest length of a segment in bounding radii. A chord of this length deviates from the
/// unit circle by 0.0002, which is a tenth of a pixel in an image of 1,000 pixels.
const SEGMENT_LENGTH: f32 = 0.04;
/// The least segment count of an arc, which keeps a short arc curved.
const MIN_ARC_SEGMENT_COUNT: usize = 12;
/// The distance that an arc keeps from the terrain, so that its chords stay above the surface.
const ARC_CLEARANCE: f32 = 0.002;
/// The default altitude of an arc approaches this as its length grows.
const MAX_DEFAULT_ALTITUDE: f32 = 0.3;
/// The width of a bar, as a fraction of its marker's size.
const BAR_WIDTH: f32 = 0.35;

/// The overlays in mesh space, in bounding radii.
pub struct OverlayLayout {
    /// For each marker, its point on the surface and the top of its bar.
    pub anchors: Vec<[Vec3; 2]>,
    /// The arcs, then the bars.
    pub polylines: Vec<Polyline>,
    pub points: Vec<Vec3>,
    /// The distance of the farthest point, or 0 if there is no polyline.
    pub bounding_radius: f32,
    /// The greatest marker size or arc width, in CSS pixels.
    pub max_size: f32,
    pub marker_index: MarkerIndex,
}

pub struct Polyline {
    /// Indices into [`OverlayLayout::points`].
    pub points: Range<usize>,
    pub style: StrokeStyle,
    /// The period of its animation in milliseconds, if the style is animated.
    pub period: f32,
}

/// Consecutive polylines with equal styles are drawn as one primitive.
#[derive(Clone, Copy, PartialEq)]
pub struct StrokeStyle {
    pub color: Option<Color>,
    /// In CSS pixels.
    pub width: f32,
    pub is_animated: bool,
}

impl OverlayLayout {
    /// Places validated overlays on `model`. `sea_level_radius` is the unit of their altitudes.
    pub fn new(
        model: &PreparedMesh,
        sea_level_radius: f32,
        markers: &[Marker],
        arcs: &[GeoArc],
    ) -> Self {
        let mut layout = Self {
            anchors: Vec::new(),
            polylines: Vec::new(),
            points: Vec::new(),
            bounding_radius: 0.0,
            max_size: 0.0,
            marker_index: MarkerIndex::new(markers),
        };
        for arc in arcs {
            let get_direction = |end: &ArcEnd| {
                let location = layout.marker_index.resolve(markers, end);
                location.unwrap_or_default().to_direction()
            };
            let ends = [get_direction(&arc.from), get_direction(&arc.to)];
            layout.add_arc(model, sea_level_radius, arc, ends);
        }
        for marker in markers {
            let direction = marker.location.to_direction();
            let base = direction * model.find_anchor_radius(direction);
            let top = base + direction * (marker.altitude * sea_level_radius);
            layout.anchors.push([base, top]);
            layout.max_size = layout.max_size.max(marker.size);
            if marker.altitude > 0.0 {
                let style = StrokeStyle {
                    color: marker.color,
                    width: BAR_WIDTH * marker.size,
                    is_animated: false,
                };
                let segment_count = 1 + (marker.altitude / (4.0 * SEGMENT_LENGTH)) as usize;
                layout.add_polyline(style, 0.0, segment_count, &|t| base.lerp(top, t));
            }
        }
        layout
    }

    /// Adds the curve at `altitude · sin(πt)` above the great circle between the unit vectors `from`
    /// and `to`. Where the terrain is higher, the curve follows it.
    fn add_arc(
        &mut self,
        model: &PreparedMesh,
        sea_level_radius: f32,
        arc: &GeoArc,
        [from, to]: [Vec3; 2],
    ) {
        let mut tangent = to - from * from.dot(to);
        let angle = atan2(tangent.length(), from.dot(to));
        // Equal and antipodal ends lie on every great circle. This selects their meridian.
        if tangent.length() < 1e-5 {
            tangent = if from.y.abs() < 0.999_999 {
                Vec3::Y
            } else {
                Vec3::Z
            };
        }
        let tangent = (tangent - from * from.dot(tangent)).normalize();
        let (from_radius, to_radius) =
            (model.find_anchor_radius(from), model.find_anchor_radius(to));
        // Returns the direction at `t`, the radius there at altitude 0, and the altitude's weight.
        let sample_arc = |t: f32| {
            let (sin, cos) = sin_cos(angle * t);
            let radius = from_radius + (to_radius - from_radius) * t;
            (from * cos + tangent * sin, radius, sin_cos(PI * t).0)
        };
        let altitude = arc.altitude.map_or_else(
            || {
                let mut altitude = MAX_DEFAULT_ALTITUDE * sea_level_radius * angle / (1.0 + angle);
                for step in 1..8 {
                    let (direction, radius, weight) = sample_arc(step as f32 / 8.0);
                    let terrain_height = model.find_anchor_radius(direction) - radius;
                    altitude = altitude.max(1.25 * terrain_height / weight);
                }
                altitude
            },
            |altitude| altitude * sea_level_radius,
        );
        let style = StrokeStyle {
            color: arc.color,
            width: arc.width,
            is_animated: arc.duration.is_some(),
        };
        let segment_count = MIN_ARC_SEGMENT_COUNT + ((angle + altitude) / SEGMENT_LENGTH) as usize;
        self.add_polyline(style, arc.duration.unwrap_or(0.0), segment_count, &|t| {
            let (direction, radius, weight) = sample_arc(t);
            let mut radius = radius + altitude * weight;
            if radius < 1.0 + ARC_CLEARANCE && t > 0.0 && t < 1.0 {
                radius = radius.max(model.find_anchor_radius(direction) + ARC_CLEARANCE);
            }
            direction * radius
        });
    }

    /// Samples `get_point` at equal steps of its parameter, from 0 to 1.
    #[inline(never)]
    fn add_polyline(
        &mut self,
        style: StrokeStyle,
        period: f32,
        segment_count: usize,
        get_point: &dyn Fn(f32) -> Vec3,
    ) {
        let start = self.points.len();
        for index in 0..segment_count + 1 {
            let point = get_point(index as f32 / segment_count as f32);
            self.bounding_radius = self.bounding_radius.max(point.length());
            self.points.push(point);
        }
        self.max_size = self.max_size.max(style.width);
        self.polylines.push(Polyline {
            points: start..self.points.len(),
            style,
            period,
        });
    }
}
