//! Cross-fades the terrain of earlier options into that of the current ones.

use std::sync::Arc;

use super::Scene;
use crate::geometry::params::MeshParams;
use crate::geometry::pipeline::sample_base_mesh;
use crate::geometry::terrain::height_source::HeightSource;
use crate::options::Options;
use crate::shading::material::AlbedoParams;

#[derive(Clone)]
pub(super) struct Morph {
    /// The sampled heights at the start, so that interrupted morphs do not nest.
    start_heights: HeightSource,
    /// The result of `get_seed_fade` at the start.
    start_seed: u32,
    start_amplitude: f32,
    pub progress: f32,
}

impl Scene {
    /// Creates a morph from the terrain that is drawn now to that of `target`. There is none if the
    /// current heights are samples of a mesh with another resolution.
    pub(super) fn create_morph(&self, target: &Options) -> Option<Morph> {
        let mut params = self.get_mesh_params();
        if target.count_faces() != self.options.count_faces() {
            params.height_source =
                (self.options.heights.is_empty()).then(|| self.options.to_height_source());
        }
        params.base = target.to_mesh_params().base;
        params.height_source.as_ref()?;
        let (start_seed, start_amplitude) = self.get_seed_fade();
        Some(Morph {
            start_heights: HeightSource::Array(sample_base_mesh(&params).1.into()),
            start_seed,
            start_amplitude,
            progress: 0.0,
        })
    }

    #[inline(never)]
    pub(super) fn get_mesh_params(&self) -> MeshParams {
        let mut params = self.options.to_mesh_params();
        if let Some(morph) = &self.morph {
            let (seed, amplitude) = self.get_seed_fade();
            params.jitter_seed = seed;
            params.jitter *= amplitude;
            params.height_source = params.height_source.map(|target| HeightSource::Blend {
                sources: Arc::new([morph.start_heights.clone(), target]),
                t: morph.progress,
            });
        }
        params
    }

    #[inline(never)]
    pub(super) fn get_albedo_params(&self) -> AlbedoParams {
        let mut params = self.options.to_cached_albedo_params();
        if self.morph.is_some() {
            let (seed, amplitude) = self.get_seed_fade();
            params.variation.seed = seed;
            params.variation.amount *= amplitude;
        }
        params
    }

    /// Returns the seed and the amplitude of `jitter` and `colorVariation`. They are white noise in
    /// the seed, so they fade out, change seed at the midpoint, and fade in.
    #[inline(never)]
    fn get_seed_fade(&self) -> (u32, f32) {
        let seed = self.options.seed;
        let Some(morph) = &self.morph else {
            return (seed, 1.0);
        };
        let t = morph.progress.clamp(0.0, 1.0);
        if morph.start_seed == seed {
            (seed, morph.start_amplitude * (1.0 - t) + t)
        } else if t < 0.5 {
            (morph.start_seed, morph.start_amplitude * (1.0 - 2.0 * t))
        } else {
            (seed, 2.0 * t - 1.0)
        }
    }
}
