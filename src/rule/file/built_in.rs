//! The rule files that need not be opened first.

/// The name, an older name that Golly still reads, and the text.
const RULES: [(&str, Option<&str>, &str); 6] = [
    ("WireWorld", None, include_str!("rules/WireWorld.rule")),
    ("Langtons-Ant", None, include_str!("rules/Langtons-Ant.rule")),
    ("Immigration", None, include_str!("rules/Immigration.rule")),
    ("QuadLife", None, include_str!("rules/QuadLife.rule")),
    ("JvN29", Some("JvN-29"), include_str!("rules/JvN29.rule")),
    ("Nobili32", Some("JvN-32"), include_str!("rules/Nobili32.rule")),
];

/// The canonical name and the text of a built-in rule, named in any case.
pub fn built_in(name: &str) -> Option<(&'static str, &'static str)> {
    let matches = |known: &str| known.eq_ignore_ascii_case(name);
    let &(name, _, text) = RULES.iter().find(|(new, old, _)| matches(new) || old.is_some_and(matches))?;
    Some((name, text))
}
