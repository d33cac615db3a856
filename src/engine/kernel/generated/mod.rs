//! Kernels that are written for a rule at run time, as WebAssembly.
//!
//! A table is traced into a network of gates, which is shrunk, written as SIMD code, and compiled by the host.
//! Natively only the first two steps exist, for their tests.

#[cfg(target_arch = "wasm32")]
mod emit;
#[cfg(target_arch = "wasm32")]
mod loaded;
mod network;
mod trace;

#[cfg(target_arch = "wasm32")]
pub use loaded::{Generated, LOADER};
