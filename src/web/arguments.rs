//! The library's arguments and results. wasm-bindgen would wrap or round a bad number without a word.

use crate::base::error::{Result, refusal, refuse};
use crate::base::geometry::Rect;
use crate::rule::Options;
use crate::universe::RenderOptions;
use js_sys::{Function, Reflect};
use wasm_bindgen::prelude::*;

/// `object! { key: value, … }` makes a plain object, which can cross to another thread.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let object = wasm_bindgen::JsValue::from(js_sys::Object::new());
        $($crate::web::convert::set_field(&object, stringify!($key), $value.into());)*
        object
    }};
}

pub(crate) use object;

const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

/// A `number` or `bigint` as any integer type.
pub fn whole<T: TryFrom<i128>>(value: &JsValue, name: &str) -> Result<T> {
    let wide = match value.as_f64() {
        Some(number) if number.fract() != 0.0 => refuse!(Argument, "{name} must be a whole number."),
        Some(number) if number.abs() > LARGEST_EXACT => {
            refuse!(Argument, "{name} is too large to be exact as a number: pass a bigint.")
        }
        Some(number) => Some(number as i128),
        None if value.is_bigint() => i128::try_from(value.clone()).ok(),
        None => refuse!(Argument, "{name} must be a number or a bigint."),
    };
    match wide.map(|wide| (wide, T::try_from(wide))) {
        Some((_, Ok(value))) => Ok(value),
        Some((..0, _)) if T::try_from(-1).is_err() => refuse!(Argument, "{name} cannot be negative."),
        _ => refuse!(Limit, "{name} is too large."),
    }
}

pub fn rect([x, y, width, height]: [&JsValue; 4]) -> Result<Rect> {
    Ok(Rect::new(whole(x, "x")?, whole(y, "y")?, whole(width, "The width")?, whole(height, "The height")?))
}

pub fn text(value: &JsValue, name: &str) -> Result<String> {
    value.as_string().ok_or_else(|| refusal!(Argument, "{name} must be a string."))
}

/// What a string stands for.
pub fn choice<T: Copy>(value: &JsValue, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let given = value.as_string();
    choices.iter().find(|choice| Some(choice.0) == given.as_deref()).map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        refusal!(Argument, "{name} must be one of {}.", words.join(", "))
    })
}

/// Anything but an object counts as no options, because `texts.map(Universe.parse)` passes an index.
pub fn options(given: Option<&JsValue>) -> Result<Options> {
    let Some(given) = given.filter(|given| given.is_object()) else { return Ok(Options::default()) };
    let [marks, rules] = ["marks", "rules"].map(|key| Reflect::get(given, &key.into()).unwrap_or_default());
    let rule = field(given, "rule").map(|rule| text(&rule, "The rule")).transpose()?;
    let options =
        Options::default().marks(marks.is_null_or_undefined() || marks.is_truthy()).with_fallback_rule(rule);
    match rules.dyn_into::<Function>() {
        Ok(lookup) => {
            Ok(options.rules(move |name| lookup.call1(&JsValue::NULL, &name.into()).ok()?.as_string()))
        }
        Err(other) if other.is_null_or_undefined() => Ok(options),
        Err(_) => {
            refuse!(Argument, "The option `rules` must be a function from a name to a rule file’s text.")
        }
    }
}

/// A field of an object of options, unless it is undefined or there is no object.
pub fn field(object: &JsValue, key: &str) -> Option<JsValue> {
    let value = object.is_object().then(|| Reflect::get(object, &key.into()).ok());
    value.flatten().filter(|value| !value.is_undefined())
}

/// A field that must be a whole number, if it is there.
pub fn number<T: TryFrom<i128>>(object: &JsValue, key: &str) -> Result<Option<T>> {
    field(object, key).map(|value| whole(&value, &format!("The field `{key}`"))).transpose()
}

/// The rule, the symmetry, and where rule files come from.
pub fn soup_options(given: &JsValue) -> Result<(String, String, Options)> {
    if given.is_string() {
        refuse!(Argument, "A soup’s rule goes in an object, as in {{ rule: \"B36/S23\" }}.");
    }
    let text_or =
        |key, name, usual: &str| field(given, key).map_or(Ok(usual.to_owned()), |value| text(&value, name));
    Ok((
        text_or("rule", "The rule", "B3/S23")?,
        text_or("symmetry", "The symmetry", "C1")?,
        options(Some(given))?,
    ))
}

pub fn render_options(given: &JsValue) -> Result<RenderOptions> {
    let (usual, flag) = (RenderOptions::default(), |key| field(given, key).is_some_and(|it| it.is_truthy()));
    Ok(RenderOptions {
        format: text(&field(given, "format").unwrap_or_default(), "The option `format`")?.parse()?,
        width: number(given, "width")?,
        height: number(given, "height")?,
        theme: field(given, "theme").map_or(Ok(usual.theme), |theme| text(&theme, "The theme")?.parse())?,
        dark: flag("dark"),
        frames: number(given, "frames")?,
        fps: number(given, "fps")?.unwrap_or(usual.fps),
        step: number(given, "step")?.unwrap_or(usual.step),
        follow: flag("follow"),
        transparent: flag("transparent"),
        grid_lines: flag("gridLines"),
    })
}
