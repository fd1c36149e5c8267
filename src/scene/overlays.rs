//! The clock and the queries of a scene's markers and arcs.

use glam::Vec2;

use super::Scene;
use super::queries::ProjectedLocation;
use crate::frame::overlays::OverlayParams;
use crate::overlay::AnimationTime;
use crate::overlay::layout::OverlayLayout;
use crate::view::picking::test_visibility;
use crate::view::viewport::Viewport;

/// The least radius of a marker as a pointer target, in CSS pixels.
const MIN_HIT_RADIUS: f32 = 6.0;

impl Scene {
    /// Sets the clock of pulses and animated arcs. With `None`, the default, a frame is a still
    /// image that shows each arc whole.
    pub fn set_time(&mut self, time: Option<AnimationTime>) {
        self.time = time;
    }

    /// Returns the clock of pulses and animated arcs.
    #[must_use]
    pub fn time(&self) -> Option<AnimationTime> {
        self.time
    }

    /// Returns whether frames depend on [`set_time`](Self::set_time).
    #[must_use]
    pub fn is_animated(&self) -> bool {
        self.options.markers.iter().any(|marker| marker.pulse)
            || self.options.arcs.iter().any(|arc| arc.duration.is_some())
    }

    /// Returns the index of the first marker that has `id`.
    #[must_use]
    pub fn find_marker(&self, id: &str) -> Option<usize> {
        self.get_overlay_layout()
            .marker_index
            .find(&self.options.markers, id)
    }

    /// Projects the centre of the dot of marker `index`, if there is one.
    #[must_use]
    pub fn project_marker(&self, index: usize, viewport: Viewport) -> Option<ProjectedLocation> {
        let [_, top] = *self.get_overlay_layout().anchors.get(index)?;
        Some(self.project_anchor(top, viewport))
    }

    /// Returns the index of the visible marker whose dot or bar is nearest to `point`, in device
    /// pixels, if `point` is within its radius or 6 CSS pixels. Of equals, the last is on top.
    #[must_use]
    pub fn pick_marker(&self, point: Vec2, viewport: Viewport) -> Option<usize> {
        let (camera, anchors) = (
            self.create_camera(viewport),
            &self.get_overlay_layout().anchors,
        );
        let (mut nearest, mut min_distance) = (None, f32::MAX);
        for (index, (marker, &[base, top])) in self.options.markers.iter().zip(anchors).enumerate()
        {
            let (from, to) = (camera.project(base), camera.project(top));
            let t = ((point - from).dot(to - from) / (from.distance_squared(to) + 1e-6))
                .clamp(0.0, 1.0);
            let distance = point.distance(from.lerp(to, t));
            if distance <= min_distance
                && distance <= (marker.size / 2.0).max(MIN_HIT_RADIUS) * viewport.pixel_ratio
                && test_visibility(self.get_model(), &camera, base.lerp(top, t), 0.0).is_visible()
            {
                (nearest, min_distance) = (Some(index), distance);
            }
        }
        nearest
    }

    pub(super) fn get_overlay_params(&self) -> OverlayParams<'_> {
        OverlayParams {
            layout: self.get_overlay_layout(),
            markers: &self.options.markers,
            default_color: self.options.marker_color,
            time: self.time,
        }
    }

    #[inline(never)]
    pub(super) fn get_overlay_layout(&self) -> &OverlayLayout {
        self.overlay_layout.get_or_init(|| {
            let options = &self.options;
            OverlayLayout::new(
                self.get_model(),
                self.get_base_radius(),
                &options.markers,
                &options.arcs,
            )
        })
    }
}
