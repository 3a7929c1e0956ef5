//! OpenSSL 3.5 or later, through EVP. It is handed its random bytes, as the others are.
//!
//! Importing a key expands it. So a call from encoded keys includes the import, and one from
//! prepared keys does not. The import checks a secret key too, which the other libraries do not.

use std::ffi::{CStr, CString};

use libloading::Library;

use crate::cases::{self, fill, Case, Keys, MESSAGE};
use crate::dynamic::{input, output, Function};

const NAME: &str = "openssl";
const OCTET_STRING: u32 = 5;

/// OSSL_PARAM.
#[repr(C)]
struct Parameter {
    key: usize,
    kind: u32,
    data: usize,
    size: usize,
    returned: usize,
}

fn parameters(key: &'static CStr, bytes: &[u8]) -> [Parameter; 2] {
    let entry = |key, kind, data, size| Parameter { key, kind, data, size, returned: usize::MAX };
    [entry(input(key), OCTET_STRING, input(bytes), bytes.len()), entry(0, 0, 0, 0)]
}

macro_rules! functions {
    ($($field:ident = $name:literal,)*) => {
        struct Evp { $($field: Function,)* }

        impl Evp {
            fn load(library: &'static Library) -> &'static Self {
                Box::leak(Box::new(Self { $($field: Function::find(library, $name),)* }))
            }
        }
    };
}

functions! {
    context_by_name = "EVP_PKEY_CTX_new_from_name",
    context_by_key = "EVP_PKEY_CTX_new_from_pkey",
    free_context = "EVP_PKEY_CTX_free",
    free_key = "EVP_PKEY_free",
    set_parameters = "EVP_PKEY_CTX_set_params",
    keygen_init = "EVP_PKEY_keygen_init",
    generate = "EVP_PKEY_generate",
    import_public = "EVP_PKEY_new_raw_public_key_ex",
    import_secret = "EVP_PKEY_new_raw_private_key_ex",
    export_public = "EVP_PKEY_get_raw_public_key",
    export_secret = "EVP_PKEY_get_raw_private_key",
    encapsulate_init = "EVP_PKEY_encapsulate_init",
    encapsulate = "EVP_PKEY_encapsulate",
    decapsulate_init = "EVP_PKEY_decapsulate_init",
    decapsulate = "EVP_PKEY_decapsulate",
    fetch_signature = "EVP_SIGNATURE_fetch",
    sign_init = "EVP_PKEY_sign_message_init",
    sign = "EVP_PKEY_sign",
    verify_init = "EVP_PKEY_verify_message_init",
    verify = "EVP_PKEY_verify",
}

/// An object of OpenSSL's, with the function that frees it.
struct Owned(usize, Function);

impl Drop for Owned {
    fn drop(&mut self) {
        unsafe { self.1.word(&[self.0]) };
    }
}

/// A set whose keys have `P` and `S` bytes, and whose ciphertexts or signatures `O`.
#[derive(Clone, Copy)]
pub struct Set<const P: usize, const S: usize, const O: usize> {
    evp: &'static Evp,
    name: &'static CStr,
    keygen_seed: usize,
    seed: usize,
}

// SAFETY, of every call below: the arguments are those of <openssl/evp.h>.
impl<const P: usize, const S: usize, const O: usize> Set<P, S, O> {
    /// The seeds' lengths are those of key generation, and of encapsulation or signing.
    pub fn new(library: &'static Library, name: &str, keygen_seed: usize, seed: usize) -> Self {
        let name = Box::leak(CString::new(name).expect("a plain name").into_boxed_c_str());
        Self { evp: Evp::load(library), name, keygen_seed, seed }
    }

    fn keygen(self) -> ([u8; P], [u8; S]) {
        let evp = self.evp;
        let context = object(evp.context_by_name, &[0, input(self.name)], evp.free_context);
        let (mut seed, mut key) = ([0; 64], Owned(0, evp.free_key));
        fill(&mut seed[..self.keygen_seed]);
        succeed(evp.keygen_init, &[context.0]);
        succeed(
            evp.set_parameters,
            &[context.0, input(&parameters(c"seed", &seed[..self.keygen_seed]))],
        );
        succeed(evp.generate, &[context.0, output(&mut key.0)]);
        let (mut public, mut secret, mut lengths) = ([0; P], [0; S], [P, S]);
        succeed(evp.export_public, &[key.0, output(&mut public), output(&mut lengths[0])]);
        succeed(evp.export_secret, &[key.0, output(&mut secret), output(&mut lengths[1])]);
        (public, secret)
    }

    /// A context for the key, public or secret as its length says.
    fn import(self, bytes: &[u8]) -> Owned {
        let evp = self.evp;
        let import = if bytes.len() == P { evp.import_public } else { evp.import_secret };
        let key =
            object(import, &[0, input(self.name), 0, input(bytes), bytes.len()], evp.free_key);
        object(evp.context_by_key, &[0, key.0], evp.free_context)
    }

    fn prepared_pair(self) -> (Owned, Owned) {
        let (public, secret) = self.keygen();
        (self.import(&public), self.import(&secret))
    }

    pub fn kem(self) -> Vec<Case> {
        let evp = self.evp;
        let encaps = move |context: &Owned| {
            let (mut ciphertext, mut shared, mut lengths) = ([0u8; O], [0; 32], [O, 32]);
            let seed = cases::random::<32>();
            succeed(evp.encapsulate_init, &[context.0, input(&parameters(c"ikme", &seed))]);
            let [first, second] = lengths.each_mut().map(output);
            succeed(
                evp.encapsulate,
                &[context.0, output(&mut ciphertext), first, output(&mut shared), second],
            );
            (ciphertext, shared)
        };
        let decaps = move |ciphertext: &[u8; O], context: &Owned| {
            let (mut shared, mut length) = ([0; 32], 32usize);
            succeed(evp.decapsulate_init, &[context.0]);
            succeed(
                evp.decapsulate,
                &[context.0, output(&mut shared), output(&mut length), input(ciphertext), O],
            );
            shared
        };
        let mut all = cases::kem(
            NAME,
            Keys::Encoded,
            move || self.keygen(),
            move |key| encaps(&self.import(key)),
            move |ciphertext, key| decaps(ciphertext, &self.import(key)),
        );
        all.extend(cases::kem(NAME, Keys::Prepared, move || self.prepared_pair(), encaps, decaps));
        all
    }

    pub fn signature(self) -> Vec<Case> {
        let evp = self.evp;
        let algorithm = unsafe { evp.fetch_signature.word(&[0, input(self.name)]) };
        let sign = move |context: &mut Owned| {
            let (mut signature, mut length, mut seed) = ([0u8; O], O, [0; 32]);
            fill(&mut seed[..self.seed]);
            let entropy = parameters(c"test-entropy", &seed[..self.seed]);
            succeed(evp.sign_init, &[context.0, algorithm, input(&entropy)]);
            let (out, written) = (output(&mut signature), output(&mut length));
            succeed(evp.sign, &[context.0, out, written, input(MESSAGE), MESSAGE.len()]);
            signature
        };
        let verify = move |signature: &[u8; O], context: &Owned| {
            succeed(evp.verify_init, &[context.0, algorithm]);
            let arguments = [context.0, input(signature), O, input(MESSAGE), MESSAGE.len()];
            unsafe { evp.verify.status(&arguments) == 1 }
        };
        let mut all = cases::signature(
            NAME,
            Keys::Encoded,
            move || self.keygen(),
            move |key| sign(&mut self.import(key)),
            move |signature, key| verify(signature, &self.import(key)),
        );
        all.extend(cases::signature(
            NAME,
            Keys::Prepared,
            move || self.prepared_pair(),
            sign,
            verify,
        ));
        all
    }
}

fn succeed(function: Function, arguments: &[usize]) {
    assert_eq!(unsafe { function.status(arguments) }, 1, "a call of OpenSSL failed");
}

fn object(make: Function, arguments: &[usize], free: Function) -> Owned {
    let pointer = unsafe { make.word(arguments) };
    assert!(pointer != 0, "OpenSSL lacks the scheme, or refused its own key");
    Owned(pointer, free)
}
