//! Turns a library's functions into cases to time, so that all get the same inputs and checks.

use std::hint::black_box;

/// Keys are taken in turn, so that no branch predictor learns one key's rejection sampling.
const KEYS: usize = 16;

pub const MESSAGE: &[u8] = &[0x5A; 59];

pub struct Case {
    pub operation: String,
    pub peer: &'static str,
    /// Makes one call, and panics on a wrong answer.
    pub call: Box<dyn FnMut()>,
}

/// Whether a call starts from a key's bytes, or from a form that was expanded beforehand.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Encoded,
    Prepared,
}

/// Every library draws from the operating system inside the timed call, since pqcrypto must.
pub fn fill(bytes: &mut [u8]) {
    getrandom::fill(bytes).expect("the system gave no random bytes");
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    fill(&mut bytes);
    bytes
}

pub fn kem<P: 'static, S: 'static, C: 'static>(
    peer: &'static str,
    keys: Keys,
    keygen: impl Fn() -> (P, S) + 'static,
    encaps: impl Fn(&P) -> (C, [u8; 32]) + 'static,
    decaps: impl Fn(&C, &S) -> [u8; 32] + 'static,
) -> Vec<Case> {
    let (public, secret): (Vec<P>, Vec<S>) = (0..KEYS).map(|_| keygen()).unzip();
    let exchanges: Vec<_> = public.iter().map(&encaps).zip(secret).collect();
    let mut cases = keygen_case(peer, keys, keygen);
    cases.push(in_turn(peer, keys, "encaps", public, move |key| {
        black_box(&encaps(key));
    }));
    cases.push(in_turn(peer, keys, "decaps", exchanges, move |((ciphertext, shared), key)| {
        assert!(decaps(ciphertext, key) == *shared, "{peer} decapsulated another secret");
    }));
    cases
}

pub fn signature<P: 'static, S: 'static, G: 'static>(
    peer: &'static str,
    keys: Keys,
    keygen: impl Fn() -> (P, S) + 'static,
    sign: impl Fn(&mut S) -> G + 'static,
    verify: impl Fn(&G, &P) -> bool + 'static,
) -> Vec<Case> {
    let (public, mut secret): (Vec<P>, Vec<S>) = (0..KEYS).map(|_| keygen()).unzip();
    let signed: Vec<_> = secret.iter_mut().map(&sign).zip(public).collect();
    assert!(!verify(&signed[0].0, &signed[1].1), "{peer} accepted a signature under another key");
    let mut cases = keygen_case(peer, keys, keygen);
    cases.push(in_turn(peer, keys, "sign", secret, move |key| {
        black_box(&sign(key));
    }));
    cases.push(in_turn(peer, keys, "verify", signed, move |(signature, key)| {
        assert!(verify(signature, key), "{peer} rejected its own signature");
    }));
    cases
}

fn keygen_case<T>(peer: &'static str, keys: Keys, keygen: impl Fn() -> T + 'static) -> Vec<Case> {
    let call = move |_: &mut ()| {
        black_box(&keygen());
    };
    match keys {
        Keys::Encoded => vec![in_turn(peer, keys, "keygen", vec![()], call)],
        Keys::Prepared => vec![],
    }
}

fn in_turn<T: 'static>(
    peer: &'static str,
    keys: Keys,
    operation: &str,
    mut inputs: Vec<T>,
    call: impl Fn(&mut T) + 'static,
) -> Case {
    let suffix = if keys == Keys::Prepared { "-prepared" } else { "" };
    let mut next = 0;
    let call = Box::new(move || {
        next = (next + 1) % inputs.len();
        call(black_box(&mut inputs[next]));
    });
    Case { operation: format!("{operation}{suffix}"), peer, call }
}
