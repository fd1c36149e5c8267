//! Tweens: interpolation, takeover, terrain morphs and turns, with a simulated clock.

use glam::{Mat3, Vec2, Vec3};
use lowpoly_sphere::{
    Animator, Color, Easing, Location, Options, Pattern, Scene, Timing, Value, Viewport,
};

/// A scene whose animations are linear and last 100 ms.
struct Fixture {
    scene: Scene,
    animator: Animator,
}

fn create_linear_timing() -> Timing {
    Timing::parse(&100.0.into(), &"linear".into()).unwrap()
}

impl Fixture {
    fn new(options: Options) -> Self {
        Self {
            scene: Scene::new(options).unwrap(),
            animator: Animator::default(),
        }
    }

    fn get_target(&self, changes: &[(&str, &str)]) -> Options {
        let mut target = self.animator.get_target(&self.scene);
        for &(name, text) in changes {
            let value = if text.is_empty() {
                Value::Unset
            } else {
                text.into()
            };
            target.set(name, &value, &|_| None).unwrap();
        }
        target
    }

    fn animate_to(&mut self, id: u32, changes: &[(&str, &str)]) {
        let (target, timing) = (self.get_target(changes), create_linear_timing());
        self.animator
            .animate_to(&mut self.scene, target, &timing, id)
            .unwrap();
    }

    fn set(&mut self, changes: &[(&str, &str)]) {
        let target = self.get_target(changes);
        self.animator.set(&mut self.scene, target).unwrap();
    }

    fn advance(&mut self, step: f64) -> &Options {
        self.animator
            .seek(&mut self.scene, self.animator.time() + step);
        self.scene.options()
    }

    /// Returns the screen position of the surface at 200 locations, which depends on their heights.
    fn sample_surface(&self) -> Vec<Vec2> {
        let viewport = Viewport::new(1000, 1000).unwrap();
        (0..200_u8)
            .map(f32::from)
            .map(|index| Location::new(index * 0.8 - 80.0, index * 137.5 % 360.0))
            .map(|location| self.scene.project_location(location, 0.0, viewport).point)
            .collect()
    }
}

fn get_max_distance(first: &[Vec2], second: &[Vec2]) -> f32 {
    let distances = first.iter().zip(second).map(|(a, b)| a.distance(*b));
    distances.fold(0.0, f32::max)
}

fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() < 2e-3,
        "{actual} is not {expected}"
    );
}

#[test]
fn each_kind_is_interpolated_and_ends_exactly() {
    let mut fixture = Fixture::new(Options {
        yaw: 350.0,
        color: Color::rgb(0, 100, 200),
        ..Options::default()
    });
    let changes = [
        ("ambient", ".7"),
        ("yaw", "30"),
        ("color", "#640000"),
        ("background", "#fff"),
        ("size", "3 1 5"),
        ("edges", "all"),
    ];
    let target = fixture.get_target(&changes);
    fixture.animate_to(1, &changes);
    assert_eq!(fixture.scene.options().edges, target.edges);
    let options = fixture.advance(50.0);
    assert_near(options.ambient, 0.5);
    assert_near(options.yaw, 370.0);
    assert_near(options.size.z, 3.0);
    assert_eq!(options.color, Color::rgb(50, 50, 100));
    // Transparent black adds no black.
    assert!(options.background.r == 255 && options.background.a.abs_diff(128) < 2);
    assert_eq!(fixture.animator.take_outcome(1), None);
    assert_eq!(*fixture.advance(50.0), target);
    assert_eq!(fixture.animator.take_outcome(1), Some(true));
    assert_eq!(fixture.animator.get_end_time(), None);
}

#[test]
fn unset_color_lists_fade_from_and_to_what_is_drawn() {
    let mut fixture = Fixture::new(Options {
        pattern: Pattern::Sides,
        ..Options::default()
    });
    let defaults = Pattern::Sides.default_palette();
    fixture.animate_to(1, &[("palette", &"#000 ".repeat(defaults.len()))]);
    assert_eq!(*fixture.scene.options().palette, *defaults);
    fixture.advance(100.0);
    fixture.animate_to(2, &[("palette", "")]);
    assert!(
        fixture.advance(50.0).palette[0]
            .r
            .abs_diff(defaults[0].r / 2)
            < 2
    );
    assert!(fixture.advance(50.0).palette.is_empty());

    fixture.set(&[("pattern", "solid"), ("color", "#000")]);
    fixture.animate_to(3, &[("faceColors", &"#c8c8c8 ".repeat(80))]);
    assert_eq!(
        *fixture.advance(50.0).face_colors,
        [Color::rgb(100, 100, 100); 80]
    );
    // The list in flight must not outlive the face count that it was made for.
    fixture.animate_to(4, &[("faceColors", "")]);
    fixture.set(&[("frequency", "3")]);
    assert!(fixture.advance(10.0).face_colors.is_empty());
}

#[test]
fn a_change_takes_over_only_its_own_options_from_their_current_values() {
    let mut fixture = Fixture::new(Options::default());
    fixture.animate_to(1, &[("wrap", "1"), ("specular", "1")]);
    fixture.animate_to(2, &[("opacity", "0")]);
    fixture.advance(50.0);
    fixture.animate_to(3, &[("wrap", "0")]);
    fixture.set(&[("ambient", "0")]);
    assert_eq!(fixture.animator.take_outcome(1), Some(false));
    let options = fixture.advance(25.0);
    assert_near(options.wrap, 0.375);
    assert_near(options.specular, 0.75);
    fixture.set(&[("wrap", ".9")]);
    let options = fixture.advance(100.0);
    assert_eq!(
        (options.wrap, options.specular, options.opacity),
        (0.9, 1.0, 0.0)
    );
    let outcomes = [2, 3].map(|id| fixture.animator.take_outcome(id));
    assert_eq!(outcomes, [Some(true), Some(false)]);
}

#[test]
fn returning_to_a_preset_before_the_next_has_moved_ends_at_it() {
    let mut fixture = Fixture::new(Options::default());
    fixture.animate_to(1, &[("preset", "lava")]);
    fixture.animate_to(2, &[("preset", "")]);
    assert_eq!(*fixture.advance(100.0), Options::default());
}

#[test]
fn an_invalid_target_changes_nothing() {
    let mut fixture = Fixture::new(Options::default());
    fixture.animate_to(1, &[("wrap", "1")]);
    let target = fixture.get_target(&[("wrap", "0"), ("frequency", "9999")]);
    let timing = Timing::default();
    assert!(
        fixture
            .animator
            .animate_to(&mut fixture.scene, target, &timing, 2)
            .is_err()
    );
    assert_eq!(fixture.advance(100.0).wrap, 1.0);
    assert_eq!(fixture.animator.take_outcome(1), Some(true));
}

#[test]
fn an_overshoot_stays_in_range() {
    let mut fixture = Fixture::new(Options::default());
    let timing = Timing::parse(&100.0.into(), &"cubic-bezier(0, 3, 1, 3)".into()).unwrap();
    let target = fixture.get_target(&[("ambient", "1"), ("opacity", "0"), ("yaw", "10")]);
    fixture
        .animator
        .animate_to(&mut fixture.scene, target, &timing, 1)
        .unwrap();
    let options = fixture.advance(50.0);
    assert!(options.ambient == 1.0 && options.opacity == 0.0 && options.yaw > 20.0);
}

#[test]
fn terrain_morphs_without_a_jump_even_when_interrupted() {
    for shape in ["icosphere", "hexsphere"] {
        let mut fixture = Fixture::new(Options::default());
        fixture.set(&[
            ("shape", shape),
            ("frequency", "6"),
            ("relief", ".3"),
            ("fit", "radius"),
        ]);
        if shape == "icosphere" {
            fixture.set(&[("jitter", "1")]);
        }
        let start = fixture.sample_surface();
        let heights = "0.5 ".repeat(362);
        let mut previous = start.clone();
        let mut max_step = 0.0_f32;
        for (change, frame_count) in [
            (("seed", "2"), 30),
            (("seed", "3"), 70),
            (("heights", &heights), 100),
        ] {
            fixture.animate_to(1, &[change]);
            for _ in 0..frame_count {
                let current = fixture.sample_surface();
                max_step = max_step.max(get_max_distance(&previous, &current));
                previous = current;
                fixture.advance(1.0);
            }
        }
        let end = Fixture::new(fixture.scene.options().clone()).sample_surface();
        assert_eq!(fixture.sample_surface(), end);
        let total = get_max_distance(&start, &end);
        assert!(
            total > 40.0 && max_step < total / 15.0,
            "{shape}: {max_step} of {total}"
        );
    }
}

#[test]
fn a_turn_takes_the_shorter_arc_plus_its_revolutions_and_lands_upright() {
    let directions = [Vec3::Y, Vec3::NEG_Z, Vec3::X, Vec3::new(-0.48, -0.6, 0.64)];
    for (revolutions, (direction, yaw)) in
        (0..).zip(directions.into_iter().zip([100.0, -350.0, 170.0, 300.0]))
    {
        let mut fixture = Fixture::new(Options {
            yaw,
            pitch: 20.0,
            roll: 40.0,
            ..Options::default()
        });
        let timing = create_linear_timing();
        fixture
            .animator
            .turn_to(&mut fixture.scene, direction, &timing, revolutions, 1);
        let mut distance = 0.0;
        while fixture.animator.take_outcome(1).is_none() {
            let before = fixture.scene.options().yaw;
            let step = fixture.advance(1.0).yaw - before;
            distance += ((step + 180.0).rem_euclid(360.0) - 180.0).abs();
        }
        let pose = fixture.scene.pose();
        let rotation = Mat3::from_rotation_x(pose.pitch.to_radians())
            * Mat3::from_rotation_y(pose.yaw.to_radians());
        assert!((rotation * direction).distance(Vec3::Z) < 1e-3 && pose.roll == 0.0);
        assert!((0.0..180.1).contains(&(distance - 360.0 * revolutions as f32)));
    }
}

#[test]
fn setting_one_angle_stops_the_whole_turn() {
    let mut fixture = Fixture::new(Options::default());
    let (direction, timing) = (Vec3::ONE.normalize(), create_linear_timing());
    fixture
        .animator
        .turn_to(&mut fixture.scene, direction, &timing, 0, 1);
    let pitch = fixture.advance(50.0).pitch;
    fixture.set(&[("yaw", "5")]);
    let options = fixture.advance(100.0);
    assert_eq!((options.yaw, options.pitch), (5.0, pitch));
    assert_eq!(fixture.animator.take_outcome(1), Some(false));
}

#[test]
fn easing_matches_css_and_rejects_other_values() {
    let parse = |text: &str| Timing::parse(&"1.5s".into(), &text.into());
    // The value of `ease` at one half, as browsers compute it.
    assert_near(parse(" EASE ").unwrap().easing.evaluate(0.5), 0.8024);
    assert_eq!(parse("easeInOut"), parse("cubic-bezier(.42, 0, .58, 1)"));
    assert_eq!(parse("linear").unwrap().duration, 1500.0);
    assert_near(Timing::default().easing.evaluate(0.25), 0.15625);
    assert_near(Easing::from_function(&|t| t * t).evaluate(0.3), 0.09);
    for text in ["bounce", "cubic-bezier(2, 0, 0, 1)", "steps(0, 0, 1, 1)"] {
        assert_eq!(parse(text).unwrap_err().option(), Some("easing"));
    }
    assert!(Timing::parse(&(-1.0).into(), &Value::Unset).is_err());
}
