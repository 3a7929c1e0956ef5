//! pqkit, through its public functions.

use libloading::Library;

use crate::cases::{self, Case, Keys, MESSAGE};
use crate::dynamic::{input, output, Function};

pub const NAME: &str = "pqkit";

/// Room for any prepared key of the timed sets.
const PREPARED_WORDS: usize = 16 << 10;

#[repr(C)]
struct Rng(unsafe extern "C" fn(usize, *mut u8, usize) -> i32, usize);

static RNG: Rng = Rng(fill, 0);

unsafe extern "C" fn fill(_: usize, out: *mut u8, length: usize) -> i32 {
    cases::fill(std::slice::from_raw_parts_mut(out, length));
    0
}

/// A set whose keys have `P` and `S` bytes, and whose ciphertexts or signatures at most `O`.
#[derive(Clone, Copy)]
pub struct Set<const P: usize, const S: usize, const O: usize>(
    pub &'static Library,
    pub &'static str,
);

// SAFETY, of every call below: the arguments are those of the headers in lib/include/pqkit.
impl<const P: usize, const S: usize, const O: usize> Set<P, S, O> {
    fn function(self, name: &str) -> Function {
        Function::find(self.0, &format!("pqkit_{}_{name}", self.1.replace('-', "_")))
    }

    fn keygen(self) -> impl Fn() -> ([u8; P], [u8; S]) {
        let keygen = self.function("keygen");
        move || {
            let (mut public, mut secret) = ([0; P], [0; S]);
            succeed(keygen, &[output(&mut public), output(&mut secret), input(&RNG)]);
            (public, secret)
        }
    }

    fn prepare(self, kind: &str, key: &[u8]) -> Box<[u64; PREPARED_WORDS]> {
        let mut prepared = Box::new([0; PREPARED_WORDS]);
        let function = self.function(&format!("prepare_{kind}_key"));
        succeed(function, &[output(&mut *prepared), input(key)]);
        prepared
    }

    pub fn kem(self) -> Vec<Case> {
        let encaps = |function: Function, key: usize| {
            let (mut ciphertext, mut shared) = ([0u8; O], [0; 32]);
            succeed(function, &[output(&mut ciphertext), output(&mut shared), key, input(&RNG)]);
            (ciphertext, shared)
        };
        let decaps = |function: Function, ciphertext: &[u8; O], key: usize| {
            let mut shared = [0; 32];
            succeed(function, &[output(&mut shared), input(ciphertext), key]);
            shared
        };
        let [e, d, ep, dp] = ["encaps", "decaps", "encaps_prepared", "decaps_prepared"]
            .map(|name| self.function(name));
        let mut all = cases::kem(
            NAME,
            Keys::Encoded,
            self.keygen(),
            move |key| encaps(e, input(key)),
            move |c, key| decaps(d, c, input(key)),
        );
        all.extend(cases::kem(
            NAME,
            Keys::Prepared,
            move || self.prepared_pair(),
            move |key| encaps(ep, input(&**key)),
            move |c, key| decaps(dp, c, input(&**key)),
        ));
        all
    }

    fn prepared_pair(self) -> (Box<[u64; PREPARED_WORDS]>, Box<[u64; PREPARED_WORDS]>) {
        let (public, secret) = self.keygen()();
        (self.prepare("public", &public), self.prepare("secret", &secret))
    }

    fn sign(function: Function, key: usize) -> [u8; O] {
        let mut signature = [0; O];
        let out = output(&mut signature);
        succeed(function, &[out, input(MESSAGE), MESSAGE.len(), 0, 0, key, input(&RNG)]);
        signature
    }

    fn verify(function: Function, signature: &[u8; O], key: usize) -> bool {
        unsafe {
            function.status(&[input(signature), O, input(MESSAGE), MESSAGE.len(), 0, 0, key]) == 0
        }
    }

    /// ML-DSA or SLH-DSA.
    pub fn signature(self) -> Vec<Case> {
        let [s, v] = ["sign", "verify"].map(|name| self.function(name));
        cases::signature(
            NAME,
            Keys::Encoded,
            self.keygen(),
            move |key| Self::sign(s, input(key)),
            move |signature, key| Self::verify(v, signature, input(key)),
        )
    }

    pub fn prepared_signature(self) -> Vec<Case> {
        let [s, v] = ["sign_prepared", "verify_prepared"].map(|name| self.function(name));
        cases::signature(
            NAME,
            Keys::Prepared,
            move || self.prepared_pair(),
            move |key| Self::sign(s, input(&**key)),
            move |signature, key| Self::verify(v, signature, input(&**key)),
        )
    }

    /// It has no prepared public key, so `verify-prepared` is left out.
    pub fn falcon(self) -> Vec<Case> {
        let [s, sp, v] = ["sign", "sign_prepared", "verify"].map(|name| self.function(name));
        let sign = |function: Function, key: usize| {
            let (mut signature, mut length) = ([0u8; O], 0usize);
            let (out, written) = (output(&mut signature), output(&mut length));
            succeed(function, &[out, written, input(MESSAGE), MESSAGE.len(), key, input(&RNG)]);
            (signature, length)
        };
        let verify = move |(signature, length): &([u8; O], usize), key: &[u8; P]| unsafe {
            v.status(&[input(signature), *length, input(MESSAGE), MESSAGE.len(), input(key)]) == 0
        };
        let prepared = move || {
            let (public, secret) = self.keygen()();
            (public, self.prepare("secret", &secret))
        };
        let mut all = cases::signature(
            NAME,
            Keys::Encoded,
            self.keygen(),
            move |key| sign(s, input(key)),
            verify,
        );
        all.extend(cases::signature(
            NAME,
            Keys::Prepared,
            prepared,
            move |key| sign(sp, input(&**key)),
            verify,
        ));
        all.retain(|case| case.operation != "verify-prepared");
        all
    }
}

fn succeed(function: Function, arguments: &[usize]) {
    assert_eq!(unsafe { function.status(arguments) }, 0, "a call of pqkit failed");
}
