//! The peers from crates.io, each through the interface that its documentation shows first.

use fn_dsa::{
    sign_key_size, signature_size, vrfy_key_size, CryptoRng, KeyPairGenerator, KeyPairGenerator512,
    RngCore, RngError, SigningKey, SigningKey512, VerifyingKey, VerifyingKey512, DOMAIN_NONE,
    FN_DSA_LOGN_512 as LOGN, HASH_ID_RAW,
};
use pqcrypto_traits::kem::SharedSecret;

use crate::cases::{self, random, Case, Keys, MESSAGE};

pub fn ml_kem_768() -> Vec<Case> {
    use libcrux_ml_kem::mlkem768 as libcrux;
    #[cfg(target_arch = "x86_64")]
    use libcrux_ml_kem::mlkem768::avx2::unpacked;
    #[cfg(target_arch = "aarch64")]
    use libcrux_ml_kem::mlkem768::neon::unpacked;
    use pqcrypto_mlkem::mlkem768 as pqcrypto;

    let bytes = |shared: pqcrypto::SharedSecret| shared.as_bytes().try_into().expect("32 bytes");
    let keygen = || {
        let (secret, public) = libcrux::generate_key_pair(random()).into_parts();
        (public, secret)
    };
    let prepare = || {
        let (pair, mut public) =
            (unpacked::generate_key_pair(random()), unpacked::init_public_key());
        unpacked::public_key(&pair, &mut public);
        (public, pair)
    };
    let mut all = cases::kem(
        "libcrux",
        Keys::Encoded,
        keygen,
        |key| libcrux::encapsulate(key, random()),
        |ciphertext, key| libcrux::decapsulate(key, ciphertext),
    );
    all.extend(cases::kem(
        "libcrux",
        Keys::Prepared,
        prepare,
        |key| unpacked::encapsulate(key, random()),
        |ciphertext, key| unpacked::decapsulate(key, ciphertext),
    ));
    let encaps = move |key: &_| {
        let (shared, ciphertext) = pqcrypto::encapsulate(key);
        (ciphertext, bytes(shared))
    };
    all.extend(cases::kem(
        "pqcrypto",
        Keys::Encoded,
        pqcrypto::keypair,
        encaps,
        move |ciphertext, key| bytes(pqcrypto::decapsulate(ciphertext, key)),
    ));
    all
}

macro_rules! pqcrypto_signature {
    ($set:path) => {{
        use $set as set;
        cases::signature(
            "pqcrypto",
            Keys::Encoded,
            set::keypair,
            |key| set::detached_sign(MESSAGE, key),
            |signature, key| set::verify_detached_signature(signature, MESSAGE, key).is_ok(),
        )
    }};
}

pub fn ml_dsa_65() -> Vec<Case> {
    use libcrux_ml_dsa::ml_dsa_65 as libcrux;

    let keygen = || {
        let pair = libcrux::generate_key_pair(random());
        (pair.verification_key, pair.signing_key)
    };
    let mut all = cases::signature(
        "libcrux",
        Keys::Encoded,
        keygen,
        |key| libcrux::sign(key, MESSAGE, &[], random()).expect("libcrux could not sign"),
        |signature, key| libcrux::verify(key, MESSAGE, &[], signature).is_ok(),
    );
    all.extend(pqcrypto_signature!(pqcrypto_mldsa::mldsa65));
    all
}

/// SPHINCS+ 3.1, which does the same hashing as SLH-DSA.
pub fn slh_dsa_shake_128f() -> Vec<Case> {
    pqcrypto_signature!(pqcrypto_sphincsplus::sphincsshake128fsimple)
}

pub fn slh_dsa_sha2_128f() -> Vec<Case> {
    pqcrypto_signature!(pqcrypto_sphincsplus::sphincssha2128fsimple)
}

pub fn falcon_512() -> Vec<Case> {
    let keygen = || {
        let (mut public, mut secret) = ([0; vrfy_key_size(LOGN)], [0; sign_key_size(LOGN)]);
        KeyPairGenerator512::default().keygen(LOGN, &mut SystemRng, &mut secret, &mut public);
        (public, secret)
    };
    let decode = |key: &[u8]| SigningKey512::decode(key).expect("fn-dsa refused its own key");
    let sign = |key: &mut SigningKey512| {
        let mut signature = [0; signature_size(LOGN)];
        let _ = key.sign(&mut SystemRng, &DOMAIN_NONE, &HASH_ID_RAW, MESSAGE, &mut signature);
        signature
    };
    let verify = |signature: &[u8; signature_size(LOGN)], key: &[u8; vrfy_key_size(LOGN)]| {
        VerifyingKey512::decode(key)
            .is_some_and(|key| key.verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, MESSAGE))
    };
    let prepare = move || {
        let (public, secret) = keygen();
        (public, decode(&secret))
    };
    let mut all = cases::signature(
        "fn-dsa",
        Keys::Encoded,
        keygen,
        move |key| sign(&mut decode(key)),
        verify,
    );
    all.extend(cases::signature("fn-dsa", Keys::Prepared, prepare, sign, verify));
    all.extend(pqcrypto_signature!(pqcrypto_falcon::falcon512));
    all
}

struct SystemRng;

impl CryptoRng for SystemRng {}

impl RngCore for SystemRng {
    fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(random())
    }

    fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(random())
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        cases::fill(bytes);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), RngError> {
        cases::fill(bytes);
        Ok(())
    }
}
