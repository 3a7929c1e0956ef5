//! Calls into shared libraries, which can be rebuilt or replaced without linking this anew.

use libloading::Library;

/// A C function whose arguments are all pointers, sizes or small integers.
#[derive(Clone, Copy)]
pub struct Function(unsafe extern "C" fn(usize, usize, usize, usize, usize, usize, usize) -> usize);

impl Function {
    pub fn find(library: &'static Library, name: &str) -> Self {
        // SAFETY: the library is never unloaded.
        let symbol = unsafe { library.get(name.as_bytes()) };
        Self(*symbol.unwrap_or_else(|error| panic!("{error}")))
    }

    /// The arguments must be those of the C prototype. Both calling conventions ignore the rest.
    pub unsafe fn word(self, arguments: &[usize]) -> usize {
        let a = |index: usize| arguments.get(index).copied().unwrap_or(0);
        self.0(a(0), a(1), a(2), a(3), a(4), a(5), a(6))
    }

    /// The same, for a function that returns an `int`.
    pub unsafe fn status(self, arguments: &[usize]) -> i32 {
        self.word(arguments) as i32
    }
}

pub fn open(path: &str) -> &'static Library {
    // SAFETY: the caller names pqkit or libcrypto, whose initialisers are harmless.
    let library = unsafe { Library::new(path) };
    Box::leak(Box::new(library.unwrap_or_else(|error| panic!("{error}"))))
}

pub fn input<T: ?Sized>(value: &T) -> usize {
    (value as *const T).cast::<u8>() as usize
}

pub fn output<T: ?Sized>(value: &mut T) -> usize {
    (value as *mut T).cast::<u8>() as usize
}
