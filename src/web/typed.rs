//! Values to and from JavaScript, whose TypeScript is generated.

use crate::base::error::{Result, refusal};
use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::UnwrapThrowExt;

/// A 64-bit integer becomes a `bigint`.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    Ts::new_unchecked(value.serialize(&serializer).expect_throw("every field has a JavaScript form"))
}

/// A 64-bit integer becomes a `number`, as JSON needs.
pub fn to_json<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>> {
    value.into_ts().map_err(|_| refusal!(Limit, "A count is too large: the limit is 2^53."))
}

pub fn from_js<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into())
        .map_err(|_| refusal!(Argument, "That value is out of range."))
}
