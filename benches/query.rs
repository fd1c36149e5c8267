//! Times `pick`, `project` and `project_location` at two mesh sizes, the second with 16 times the faces.

use std::hint::black_box;
use std::time::Instant;

use lowpoly_sphere::{Location, Options, Scene, Shape, Vec2, Viewport};

const QUERY_COUNT: u32 = 1000;
const ROUND_COUNT: u32 = 40;

/// Returns the `index`th point of a low-discrepancy sequence in the unit square (Roberts' R2).
fn generate_point(index: u32) -> Vec2 {
    (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract()
}

fn to_location(point: Vec2) -> Location {
    Location::new((2.0 * point.x - 1.0).asin().to_degrees(), 360.0 * point.y)
}

fn main() {
    let viewport = Viewport::new(600, 600).unwrap();
    let pick = |scene: &Scene, point: Vec2| {
        black_box(scene.pick(point * 600.0, viewport));
    };
    let project = |scene: &Scene, point: Vec2| {
        black_box(scene.project(1.1 * to_location(point).to_direction(), viewport));
    };
    let project_location = |scene: &Scene, point: Vec2| {
        black_box(scene.project_location(to_location(point), 0.0, viewport));
    };
    for shape in [
        Shape::Icosphere,
        Shape::Octasphere,
        Shape::Cubesphere,
        Shape::Uvsphere,
        Shape::Hexsphere,
    ] {
        for (relief, terraces) in [(0.0, 0), (0.3, 0), (0.3, 6)] {
            let scenes = [8, 32].map(|frequency| {
                let options = Options {
                    shape,
                    frequency,
                    relief,
                    terraces,
                    contours: terraces > 0,
                    pitch: 25.0,
                    ..Options::default()
                };
                Scene::new(options).unwrap()
            });
            print!("{shape:10} relief {relief:3} terraces {terraces}");
            for (name, query) in [
                ("pick", &pick as &dyn Fn(&Scene, Vec2)),
                ("project", &project),
                ("location", &project_location),
            ] {
                let mut best_nanoseconds = [f64::MAX; 2];
                for _ in 0..ROUND_COUNT {
                    for (scene, best) in scenes.iter().zip(&mut best_nanoseconds) {
                        let start = Instant::now();
                        (0..QUERY_COUNT).for_each(|index| query(scene, generate_point(index)));
                        *best = best.min(1e9 * (start.elapsed() / QUERY_COUNT).as_secs_f64());
                    }
                }
                let [small, large] = best_nanoseconds;
                print!(
                    "  {name} {small:4.0} ns, {large:4.0} ns ({:.2}x)",
                    large / small
                );
            }
            println!();
        }
    }
}
