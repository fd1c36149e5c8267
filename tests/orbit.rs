//! Orbit controls (auto-rotation, drag, inertia, hover) with a simulated clock and pointer.

use glam::{Vec2, vec2};
use lowpoly_sphere::{Drag, FrameClock, Hover, HoverOffsets, Orbit, Pose};

const ZERO_POSE: Pose = Pose {
    yaw: 0.0,
    pitch: 0.0,
    light_azimuth: 0.0,
    light_elevation: 0.0,
    roll: 0.0,
};
/// At this width, a drag of one pixel rotates by one degree.
const WIDTH: f32 = 180.0;

fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not {expected}"
    );
}

/// Drags by `delta` in ten steps over 160 ms, without releasing the pointer.
fn simulate_drag(drag: Drag, delta: Vec2, mut pose: Pose) -> (Orbit, Pose) {
    let mut orbit = Orbit::default();
    orbit.press(drag, Vec2::ZERO, 0.0, pose);
    for step in 1..=10_u8 {
        orbit.drag(
            delta * f32::from(step) / 10.0,
            16.0 * f64::from(step),
            WIDTH,
            &mut pose,
        );
    }
    (orbit, pose)
}

/// Advances in steps of `frame_ms` until `orbit` requests no further frame.
fn advance_until_idle(orbit: &mut Orbit, pose: &mut Pose, frame_ms: f32) {
    let is_idle = (0..2000).any(|_| !orbit.advance(frame_ms, 0.0, pose));
    assert!(is_idle);
}

#[test]
fn spin_is_independent_of_frame_rate() {
    for fps in [1, 10, 60, 144] {
        let (mut orbit, mut pose, mut clock) = (Orbit::default(), ZERO_POSE, FrameClock::default());
        let interval = 1000.0 / f64::from(fps);
        for frame in 0..=2 * fps {
            let step = clock.tick(5e6 + f64::from(frame) * interval, interval as f32);
            assert!(orbit.advance(step, -17.0, &mut pose));
        }
        assert_near(pose.yaw, -34.0, 0.01);
    }
}

#[test]
fn time_step_is_never_negative_nor_a_stall_nor_a_pause() {
    let mut clock = FrameClock::default();
    let steps = [100.0, 95.0, 60_000.0].map(|now| clock.tick(now, 0.0));
    assert_eq!(steps, [0.0, 0.0, 250.0]);
    clock.reset();
    assert_eq!(clock.tick(60_200.0, 0.0), 0.0);
}

#[test]
fn light_drag_clamps_elevation() {
    let (_, pose) = simulate_drag(Drag::Light, vec2(WIDTH, 30.0), ZERO_POSE);
    assert_near(pose.light_azimuth, 180.0, 0.01);
    assert_near(pose.light_elevation, -30.0, 0.01);
    assert_eq!((pose.yaw, pose.pitch), (0.0, 0.0));

    let (_, pose) = simulate_drag(Drag::Light, vec2(0.0, -500.0), ZERO_POSE);
    assert_near(
        pose.light_elevation.to_radians(),
        std::f32::consts::FRAC_PI_2 - 0.1,
        1e-5,
    );
}

#[test]
fn drag_preserves_pitch_beyond_the_pole() {
    let (_, pose) = simulate_drag(
        Drag::Object,
        vec2(50.0, -10.0),
        Pose {
            pitch: 150.0,
            ..ZERO_POSE
        },
    );
    assert_near(pose.pitch, 140.0, 0.01);
}

#[test]
fn click_is_detected_by_maximum_pointer_distance() {
    let (mut orbit, pose) = simulate_drag(Drag::Light, vec2(2.0, 2.0), ZERO_POSE);
    assert!(orbit.release(160.0));
    assert_eq!(pose.light_azimuth, 0.0);

    let (mut orbit, mut pose) = simulate_drag(Drag::None, vec2(50.0, 0.0), ZERO_POSE);
    orbit.drag(Vec2::ZERO, 170.0, WIDTH, &mut pose);
    assert!(!orbit.release(170.0));
}

#[test]
fn inertia_is_independent_of_frame_rate() {
    let [slow, fast] = [33.0, 7.0].map(|frame_ms| {
        let (mut orbit, mut pose) = simulate_drag(Drag::Object, vec2(60.0, 0.0), ZERO_POSE);
        orbit.release(165.0);
        advance_until_idle(&mut orbit, &mut pose, frame_ms);
        pose.yaw
    });
    assert!(slow > 80.0 && slow < 180.0);
    assert_near(slow, fast, 0.5);
}

#[test]
fn held_stopped_or_cancelled_drag_has_no_inertia() {
    let end_actions: [fn(&mut Orbit, &mut Pose); 3] = [
        |_, _| (),
        |orbit, _| _ = orbit.release(500.0),
        Orbit::cancel,
    ];
    for end_drag in end_actions {
        let (mut orbit, mut pose) = simulate_drag(Drag::Object, vec2(60.0, 0.0), ZERO_POSE);
        end_drag(&mut orbit, &mut pose);
        advance_until_idle(&mut orbit, &mut pose, 16.0);
        assert_near(pose.yaw, 60.0, 0.01);
    }
}

#[test]
fn object_drag_follows_the_pointer_under_roll() {
    let rolled = Pose {
        roll: 90.0,
        ..ZERO_POSE
    };
    // With north to the left, east is up.
    let (_, pose) = simulate_drag(Drag::Object, vec2(0.0, -40.0), rolled);
    assert_near(pose.yaw, 40.0, 0.01);
    assert_near(pose.pitch, 0.0, 0.01);
}

/// Advances hovering for two seconds, and returns whether it still moves.
fn simulate_hover(offsets: &mut HoverOffsets, hover: Hover, pose: &mut Pose) -> bool {
    (0..120).fold(true, |_, _| {
        offsets.remove(pose);
        offsets.apply(hover, 16.0, pose)
    })
}

#[test]
fn hover_comes_to_rest_at_the_pointer_and_returns_exactly() {
    let rest = Pose {
        yaw: 12.3,
        light_azimuth: 31.7,
        light_elevation: 30.0,
        ..ZERO_POSE
    };
    for hover in [Hover::Light, Hover::Object] {
        let (mut offsets, mut pose) = (HoverOffsets::default(), rest);
        offsets.pointer = Some(vec2(-0.5, 0.5));
        assert!(!simulate_hover(&mut offsets, hover, &mut pose));
        if hover == Hover::Light {
            assert!(pose.light_azimuth < -20.0 && pose.light_elevation < -20.0 && pose.yaw == 12.3);
        } else {
            assert!(pose.yaw < 5.0 && pose.pitch > 5.0 && pose.light_azimuth == 31.7);
        }
        offsets.pointer = None;
        assert!(!simulate_hover(&mut offsets, hover, &mut pose));
        assert_eq!(pose, rest);
    }
}

#[test]
fn hover_keeps_an_angle_within_the_range_of_its_option() {
    let rest = Pose {
        yaw: 1e6,
        pitch: -1e6,
        light_azimuth: 1e6,
        ..ZERO_POSE
    };
    for hover in [Hover::Light, Hover::Object] {
        let (mut offsets, mut pose) = (HoverOffsets::default(), rest);
        offsets.pointer = Some(vec2(1.0, -1.0));
        simulate_hover(&mut offsets, hover, &mut pose);
        let angles = [pose.yaw, pose.pitch, pose.light_azimuth];
        assert!(angles.iter().all(|angle| angle.abs() <= 1e6), "{pose:?}");
        offsets.pointer = None;
        simulate_hover(&mut offsets, hover, &mut pose);
        assert_eq!(pose, rest);
    }
}

#[test]
fn an_angle_that_is_set_during_hover_is_its_new_rest_angle() {
    let (mut offsets, mut pose) = (HoverOffsets::default(), ZERO_POSE);
    offsets.pointer = Some(Vec2::ONE);
    simulate_hover(&mut offsets, Hover::Object, &mut pose);
    (pose.yaw, offsets.pointer) = (100.0, None);
    simulate_hover(&mut offsets, Hover::Object, &mut pose);
    assert_eq!((pose.yaw, pose.pitch), (100.0, 0.0));
}
