//! Tweens the options of a [`Scene`].

use glam::Vec3;

use super::Scene;
use super::morph::Morph;
use crate::error::Error;
use crate::options::interpolate::Track;
use crate::options::{Interpolation, Options, TABLE};
use crate::view::orbit::get_facing_angles;
use crate::view::tween::Timing;

/// The id of an animation whose outcome nobody will ask for.
const NO_ID: u32 = 0;

/// The animations of one scene. Each option belongs to at most one, so a change takes over the
/// options that it affects, from their current values, and leaves the others running.
///
/// ```
/// use lowpoly_sphere::{Animator, Options, Scene, Timing};
///
/// let (mut scene, mut animator) = (Scene::new(Options::default())?, Animator::default());
/// let target = Options { relief: 0.2, ..animator.get_target(&scene) };
/// animator.animate_to(&mut scene, target, &Timing::default(), 1)?;
/// animator.seek(&mut scene, 300.0);
/// assert!((scene.options().relief - 0.1).abs() < 1e-4);
/// # Ok::<(), lowpoly_sphere::Error>(())
/// ```
#[derive(Default)]
#[doc(alias = "tween")]
pub struct Animator {
    animations: Vec<Animation>,
    time: f64,
}

struct Animation {
    /// Becomes `NO_ID` once the animation is interrupted or its outcome is taken.
    id: u32,
    start_time: f64,
    timing: Timing,
    tracks: Vec<Track>,
    /// The angles of a turn only make sense together, so they stop together.
    is_turn: bool,
    is_finished: bool,
}

const fn is_morph(index: usize) -> bool {
    matches!(TABLE[index].interpolation, Interpolation::Morph)
}

impl Animator {
    /// Returns the options that the running animations, other than turns, end at.
    #[must_use]
    #[inline(never)]
    pub fn get_target(&self, scene: &Scene) -> Options {
        let mut options = scene.options.clone();
        for animation in &self.animations {
            for track in &animation.tracks {
                if !animation.is_turn {
                    track.apply(&mut options, None);
                }
            }
        }
        options
    }

    /// Applies, at once, the options in which `target` differs from [`get_target`](Self::get_target).
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `target`. Nothing has then changed.
    pub fn set(&mut self, scene: &mut Scene, target: Options) -> Result<(), Error> {
        if self.animations.is_empty() && scene.morph.is_none() {
            return scene.set(target);
        }
        let timing = Timing {
            duration: 0.0,
            ..Timing::default()
        };
        self.animate_to(scene, target, &timing, NO_ID)
    }

    /// Starts to animate the options in which `target` differs from
    /// [`get_target`](Self::get_target). Those that cannot be interpolated switch now. An `id`
    /// other than 0 is for [`take_outcome`](Self::take_outcome).
    ///
    /// # Errors
    ///
    /// If [`Options::check`] rejects `target`. Nothing has then changed.
    #[inline(never)]
    pub fn animate_to(
        &mut self,
        scene: &mut Scene,
        target: Options,
        timing: &Timing,
        id: u32,
    ) -> Result<(), Error> {
        target.check()?;
        let old_target = self.get_target(scene);
        let has_new_faces = target.count_faces() != old_target.count_faces();
        // `stop` may have left a morph with no track, which this animation then completes.
        let has_stale_morph =
            scene.morph.is_some() && (has_new_faces || !self.is_animating("seed"));
        let mut tracks = Vec::new();
        let mut has_morph = false;
        for (index, spec) in TABLE.iter().enumerate() {
            if spec.interpolation == Interpolation::Discrete {
                continue;
            }
            let is_changed = (spec.name == "seed" && has_stale_morph)
                || (spec.name == "faceColors" && has_new_faces && self.is_animating(spec.name))
                || target.get_by_index(index) != old_target.get_by_index(index);
            if is_changed {
                self.stop(spec.name);
                has_morph |= is_morph(index);
                // A morph needs no values: its options switch now, and the scene blends heights.
                let start = if is_morph(index) {
                    &target
                } else {
                    &scene.options
                };
                tracks.push(Track::new(index, start, &target, 0.0));
            }
        }
        let morph = if has_morph {
            scene.create_morph(&target)
        } else {
            scene.morph.clone()
        };
        self.add_animation(id, timing, tracks, false);
        self.apply_animations(scene, target, morph);
        Ok(())
    }

    /// Starts to turn the mesh-space `direction` towards the viewer with north up, by the shorter
    /// arc plus `revolutions` of yaw.
    pub fn turn_to(
        &mut self,
        scene: &mut Scene,
        direction: Vec3,
        timing: &Timing,
        revolutions: u32,
        id: u32,
    ) {
        let mut target = scene.options.clone();
        (target.yaw, target.pitch) = get_facing_angles(direction);
        target.roll = 0.0;
        let mut tracks = Vec::new();
        for (index, spec) in TABLE.iter().enumerate() {
            if matches!(spec.name, "yaw" | "pitch" | "roll") {
                self.stop(spec.name);
                let revolutions = if spec.name == "yaw" { revolutions } else { 0 };
                tracks.push(Track::new(
                    index,
                    &scene.options,
                    &target,
                    revolutions as f32,
                ));
            }
        }
        self.add_animation(id, timing, tracks, true);
        self.seek(scene, self.time);
    }

    /// Interrupts the animation of the option called `name`, which keeps its current value.
    #[inline(never)]
    pub fn stop(&mut self, name: &str) {
        while let Some((animation_index, track_index)) = self.find_track(name) {
            let animation = &mut self.animations[animation_index];
            animation.id = NO_ID;
            animation.tracks.swap_remove(track_index);
            if animation.is_turn {
                animation.tracks.clear();
            }
        }
    }

    /// Returns whether the option called `name` is being animated.
    #[must_use]
    pub fn is_animating(&self, name: &str) -> bool {
        self.find_track(name).is_some()
    }

    /// Returns the time of the last [`seek`](Self::seek), in milliseconds. It starts at 0.
    #[must_use]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Returns the time at which the last running animation ends, if any runs.
    #[must_use]
    pub fn get_end_time(&self) -> Option<f64> {
        let mut end_time = None;
        for animation in &self.animations {
            if animation.is_running() {
                let end = animation.get_end_time();
                end_time = Some(end.max(end_time.unwrap_or(end)));
            }
        }
        end_time
    }

    /// Advances the animations to `time`, and updates `scene`.
    #[inline(never)]
    pub fn seek(&mut self, scene: &mut Scene, time: f64) {
        self.time = time;
        if self.get_end_time().is_some() {
            self.apply_animations(scene, scene.options.clone(), scene.morph.clone());
        }
    }

    /// Returns `None` while animation `id` runs, then once `true` if it was not interrupted.
    pub fn take_outcome(&mut self, id: u32) -> Option<bool> {
        let Some(animation) = self.animations.iter_mut().find(|other| other.id == id) else {
            return Some(false);
        };
        if !animation.is_finished {
            return None;
        }
        animation.id = NO_ID;
        self.remove_ended_animations();
        Some(true)
    }

    /// Returns the indices of the animation and the track of option `name`. All the options that
    /// morph share one height field, so each of them finds the tracks of the others.
    #[inline(never)]
    fn find_track(&self, name: &str) -> Option<(usize, usize)> {
        let index = TABLE.iter().position(|spec| spec.name == name)?;
        for (animation_index, animation) in self.animations.iter().enumerate() {
            for (track_index, track) in animation.tracks.iter().enumerate() {
                if track.index == index || is_morph(track.index) && is_morph(index) {
                    return Some((animation_index, track_index));
                }
            }
        }
        None
    }

    #[inline(never)]
    fn add_animation(&mut self, id: u32, timing: &Timing, tracks: Vec<Track>, is_turn: bool) {
        self.animations.push(Animation {
            id,
            start_time: self.time,
            timing: *timing,
            tracks,
            is_turn,
            is_finished: false,
        });
    }

    /// Gives `scene` the `options` and `morph`, with each track at the current time.
    #[inline(never)]
    fn apply_animations(
        &mut self,
        scene: &mut Scene,
        mut options: Options,
        mut morph: Option<Morph>,
    ) {
        for animation in &mut self.animations {
            let fraction = (self.time - animation.start_time) as f32 / animation.timing.duration;
            let progress = (self.time < animation.get_end_time())
                .then(|| animation.timing.easing.evaluate(fraction));
            for track in &animation.tracks {
                match (&mut morph, progress) {
                    _ if !is_morph(track.index) => track.apply(&mut options, progress),
                    (Some(morph), Some(progress)) => morph.progress = progress,
                    _ => morph = None,
                }
            }
            if progress.is_none() {
                animation.is_finished = true;
                animation.tracks.clear();
            }
        }
        self.remove_ended_animations();
        scene.replace(options, morph);
    }

    #[inline(never)]
    fn remove_ended_animations(&mut self) {
        self.animations
            .retain(|animation| animation.id != NO_ID || !animation.tracks.is_empty());
    }
}

impl Animation {
    fn get_end_time(&self) -> f64 {
        self.start_time + f64::from(self.timing.duration)
    }

    fn is_running(&self) -> bool {
        !self.is_finished && (self.id != NO_ID || !self.tracks.is_empty())
    }
}
