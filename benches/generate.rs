//! Icosphere generation compared with the `hexasphere` crate: `cargo bench --bench generate`.
//!
//! Both produce positions and triangle indices. Runs are interleaved, so that system load affects
//! all equally, and the median of each is printed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hexasphere::shapes::IcoSphere;
use lowpoly_sphere::{Mesh, Method, Options};

const ROUND_COUNT: usize = 31;

fn measure_time(generate: impl FnOnce() -> usize, triangles: usize) -> Duration {
    let start = Instant::now();
    let triangle_count = generate();
    let elapsed = start.elapsed();
    assert_eq!(triangle_count, triangles);
    elapsed
}

fn generate_with_lowpoly_sphere(method: Method, frequency: u32) -> usize {
    let options = Options {
        method,
        frequency,
        ..Options::default()
    };
    black_box(Mesh::new(black_box(&options)).unwrap())
        .triangles
        .len()
}

fn generate_with_hexasphere(frequency: u32) -> usize {
    let sphere = black_box(IcoSphere::new(frequency as usize - 1, |_| ()));
    black_box(sphere.get_all_indices()).len() / 3
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() {
    for frequency in [8, 32, 128, 512] {
        let triangles = 20 * (frequency as usize).pow(2);
        let mut baseline_times = Vec::new();
        let mut method_times = vec![Vec::new(); Method::ALL.len()];
        for round in 0..ROUND_COUNT {
            baseline_times.push(measure_time(
                || generate_with_hexasphere(frequency),
                triangles,
            ));
            // The first run of a round incurs page faults, so the order rotates.
            for offset in 0..Method::ALL.len() {
                let index = (round + offset) % Method::ALL.len();
                method_times[index].push(measure_time(
                    || generate_with_lowpoly_sphere(Method::ALL[index], frequency),
                    triangles,
                ));
            }
        }
        let baseline_ms = median_ms(baseline_times);
        println!(
            "{triangles} triangles\n  {:<12}{baseline_ms:9.3} ms",
            "hexasphere"
        );
        for (times, method) in method_times.into_iter().zip(Method::ALL) {
            let ms = median_ms(times);
            println!(
                "  {:<12}{ms:9.3} ms  {:.1}x",
                method.name(),
                baseline_ms / ms
            );
        }
    }
}
