//! Times one scheme: `pqkit-peers SCHEME SECONDS LIBPQKIT LIBCRYPTO [OPERATION...]`.
//!
//! LIBCRYPTO is `-` to leave OpenSSL out. Each line of output has an operation, a library, and its
//! nanoseconds for one call in each round. bench/peers.py turns those into ratios.

mod cases;
mod crates;
mod dynamic;
mod openssl;
mod pqkit;

use std::time::Duration;

use cpu_time::ThreadTime;
use libloading::Library;

use cases::Case;

const LEAST_ROUNDS: usize = 9;
const BATCH: Duration = Duration::from_millis(2);

fn cases_of(
    scheme: &'static str,
    ours: &'static Library,
    crypto: Option<&'static Library>,
) -> Vec<Case> {
    let (mut all, peers, openssl) = match scheme {
        "ml-kem-768" => (
            pqkit::Set::<1184, 2400, 1088>(ours, scheme).kem(),
            crates::ml_kem_768(),
            crypto.map(|c| openssl::Set::<1184, 2400, 1088>::new(c, scheme, 64, 32).kem()),
        ),
        "ml-dsa-65" => {
            let set = pqkit::Set::<1952, 4032, 3309>(ours, scheme);
            (
                set.signature().into_iter().chain(set.prepared_signature()).collect(),
                crates::ml_dsa_65(),
                crypto
                    .map(|c| openssl::Set::<1952, 4032, 3309>::new(c, scheme, 32, 32).signature()),
            )
        }
        "falcon-512" => {
            (pqkit::Set::<897, 1281, 666>(ours, scheme).falcon(), crates::falcon_512(), None)
        }
        "slh-dsa-shake-128f" | "slh-dsa-sha2-128f" => (
            pqkit::Set::<32, 64, 17088>(ours, scheme).signature(),
            if scheme.contains("shake") {
                crates::slh_dsa_shake_128f()
            } else {
                crates::slh_dsa_sha2_128f()
            },
            crypto.map(|c| openssl::Set::<32, 64, 17088>::new(c, scheme, 48, 16).signature()),
        ),
        _ => panic!("no such scheme: {scheme}"),
    };
    all.extend(peers.into_iter().chain(openssl.into_iter().flatten()));
    all
}

/// The thread's own time, which leaves out whatever else the machine ran meanwhile.
fn time(case: &mut Case, calls: u32) -> Duration {
    let start = ThreadTime::now();
    (0..calls).for_each(|_| (case.call)());
    start.elapsed() / calls
}

/// Each round gives every library the same number of calls, and starts with another library.
fn interleave(cases: &mut [&mut Case], allowed: Duration) -> Vec<Vec<u128>> {
    let fastest = cases.iter_mut().map(|case| time(case, 2).min(time(case, 2))).min();
    let calls = 1 + (BATCH.as_nanos() / fastest.expect("a case").as_nanos().max(1)) as u32;
    let mut rounds = vec![vec![]; cases.len()];
    let start = ThreadTime::now();
    for round in (0..).take_while(|&n| n < LEAST_ROUNDS || start.elapsed() < allowed) {
        for turn in 0..cases.len() {
            let index = (round + turn) % cases.len();
            rounds[index].push(time(cases[index], calls).as_nanos());
        }
    }
    rounds
}

fn main() {
    let arguments: &'static [String] = std::env::args().skip(1).collect::<Vec<_>>().leak();
    let [scheme, seconds, ours, crypto, wanted @ ..] = arguments else {
        panic!("run this through `make bench-peers`");
    };
    let allowed = Duration::from_secs_f64(seconds.parse().expect("a number of seconds"));
    let crypto = (crypto != "-").then(|| dynamic::open(crypto));
    let mut all = cases_of(scheme, dynamic::open(ours), crypto);
    let own = all.iter().filter(|case| case.peer == pqkit::NAME);
    let operations: Vec<_> = own.map(|case| case.operation.clone()).collect();
    for operation in operations.iter().filter(|each| wanted.is_empty() || wanted.contains(each)) {
        let mut cases: Vec<_> =
            all.iter_mut().filter(|case| case.operation == *operation).collect();
        let rounds = interleave(&mut cases, allowed);
        for (case, times) in cases.iter().zip(rounds) {
            let times: Vec<_> = times.iter().map(u128::to_string).collect();
            println!("{operation} {} {}", case.peer, times.join(" "));
        }
    }
}
