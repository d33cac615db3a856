//! What a challenge says about an attempt.

#[derive(Clone, Debug, PartialEq, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Feedback {
    pub text: String,
    pub is_solved: bool,
}

pub fn solved(text: impl Into<String>) -> Feedback {
    Feedback { text: text.into(), is_solved: true }
}

pub fn not_yet(text: impl Into<String>) -> Feedback {
    Feedback { text: text.into(), is_solved: false }
}
