//! Heap allocation in steady-state frames and in failed validation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use lowpoly_sphere::{
    AnimationTime, FrameBuffers, GeoArc, Location, Marker, Mesh, Pose, Raster, Scene, Texture, Vec2,
};

use crate::support::*;

thread_local! {
    /// Thread-local, because tests run in parallel.
    static ALLOCATED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct CountingAllocator;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn count_allocated_bytes(operation: impl FnOnce()) -> usize {
    let before = ALLOCATED_BYTES.get();
    operation();
    ALLOCATED_BYTES.get() - before
}

#[test]
fn steady_state_frames_do_not_allocate() {
    for (text, has_decal) in [
        ("frequency=8", false),
        ("frequency=8 edges=visible", true),
        (
            "frequency=8 shading=smooth pattern=beachball specular=1",
            false,
        ),
        ("opacity=0.4 scaffold=true edges=all", false),
        (
            "frequency=10 relief=0.3 terraces=5 atmosphere=0.2 zoom=2",
            false,
        ),
        ("frequency=6 shading=smooth zoom=3", false),
        ("frequency=6 relief=0.3 opacity=0.5", false),
        ("frequency=10 relief=0.3 pattern=height", false),
        (
            "frequency=8 relief=0.2 contours=true terraces=4 edges=visible",
            false,
        ),
        (
            "shape=hexsphere frequency=5 relief=0.3 edges=visible",
            false,
        ),
    ] {
        let mut options = parse_options(text);
        options.decal = has_decal.then(|| Texture::new(1, 1, &[255; 4]).unwrap().into());
        if options.relief > 0.0 {
            let [from, to] = [-60.0, 70.0].map(|longitude| Location::new(20.0, longitude));
            options.markers = [Marker {
                altitude: 0.2,
                pulse: true,
                ..Marker::new(from)
            }]
            .into();
            options.arcs = [GeoArc {
                duration: Some(2000.0),
                ..GeoArc::new(from, to)
            }]
            .into();
        }
        let mut scene = Scene::new(options).unwrap();
        scene.set_time(Some(AnimationTime {
            elapsed: 1200.0,
            loop_duration: 0.0,
        }));
        let (mut buffers, mut raster) = (FrameBuffers::default(), Raster::default());
        let mut render_revolution = |start_yaw: f32| {
            for step in 0..36 {
                let yaw = start_yaw + 10.0 * step as f32;
                scene.set_pose(Pose {
                    yaw,
                    ..scene.pose()
                });
                let frame = scene.frame(create_viewport(150, 150), &mut buffers);
                raster.draw(&frame);
                for_each_face(&frame, &mut |_| {});
                std::hint::black_box(scene.pick(Vec2::splat(75.0), frame.viewport));
            }
        };
        assert!(count_allocated_bytes(|| render_revolution(0.0)) > 0);
        assert_eq!(
            count_allocated_bytes(|| render_revolution(5.0)),
            0,
            "{text}"
        );
    }
}

#[test]
fn oversized_mesh_is_rejected_before_allocation() {
    for text in [
        "frequency=513",
        "frequency=4294967295",
        "shape=octasphere frequency=810",
        "shape=cubesphere frequency=661",
        "shape=hexsphere frequency=363",
        "shape=hexsphere frequency=210 relief=0.1",
        "shape=uvsphere sides=2621441 segments=2",
        "shape=uvsphere sides=4294967295 segments=4294967295",
    ] {
        let options = parse_options(text);
        let bytes = count_allocated_bytes(|| assert!(Mesh::new(&options).is_err(), "{text}"));
        assert!(bytes < 4096, "{text}: {bytes} bytes");
    }
}
