//! Reads formulas, such as `a and not b` or `carry = a and b, sum = a xor b`, by recursive descent.
//!
//! `not` binds most tightly, then `and`, then `xor`, then `or`.

use crate::base::error::{Error, quoted, refusal};
use std::ops::Range;

pub const MOST_INPUTS: usize = 6;
pub const MOST_OUTPUTS: usize = 4;
pub const MOST_GATES: usize = 48;
pub const LONGEST_NAME: usize = 12;
/// In characters. It also bounds the depth of brackets.
const LONGEST_FORMULA: usize = 500;
/// The characters shown on each side of a mistake.
const CONTEXT: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    And,
    Xor,
    Or,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Input(String),
    Not(Box<Formula>),
    Gate(Operator, Box<Formula>, Box<Formula>),
}

pub struct Output {
    pub name: String,
    pub formula: Formula,
}

/// What is wrong, and the part of the formula that is at fault, which is empty where something is missing.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    pub text: String,
    pub before: String,
    pub at_fault: String,
    pub after: String,
    #[serde(skip)]
    is_limit: bool,
}

impl From<Mistake> for Error {
    fn from(Mistake { text, before, at_fault, after, is_limit }: Mistake) -> Self {
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let (before, after): (String, String) =
            (before.chars().skip(skipped).collect(), after.chars().take(CONTEXT).collect());
        match is_limit {
            true => refusal!(Limit, "{text}"),
            false => refusal!(Argument, "{text} Here: {before}»{at_fault}«{after}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Name(String),
    Not,
    Operator(Operator),
    Open,
    Close,
    Equals,
    Comma,
    Unknown,
    End,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            _ if is_in_name(first) => rest.find(|character| !is_in_name(character)).unwrap_or(rest.len()),
            _ if rest.starts_with("&&") || rest.starts_with("||") => 2,
            _ => first.len_utf8(),
        };
        let token = match &*rest[..length].to_lowercase() {
            "not" | "!" | "~" | "¬" => Token::Not,
            "and" | "&" | "&&" | "∧" => Token::Operator(Operator::And),
            "xor" | "^" | "⊕" => Token::Operator(Operator::Xor),
            "or" | "|" | "||" | "∨" => Token::Operator(Operator::Or),
            "(" => Token::Open,
            ")" => Token::Close,
            "=" => Token::Equals,
            "," | ";" => Token::Comma,
            // As names, these would be taken for constants and be switches.
            "true" | "false" => Token::Unknown,
            name if first.is_alphabetic() => Token::Name(name.to_owned()),
            _ => Token::Unknown,
        };
        let start = text.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    tokens
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    next: usize,
    inputs: Vec<String>,
    outputs: Vec<Output>,
    gates: usize,
}

type Parsed<T> = Result<T, Mistake>;

impl Parser<'_> {
    fn mistake_at(&self, token: usize, text: impl Into<String>) -> Mistake {
        let Range { start, end } = self.tokens[token].1;
        let [before, at_fault, after] =
            [&self.text[..start], &self.text[start..end], &self.text[end..]].map(str::to_owned);
        Mistake { text: text.into(), before, at_fault, after, is_limit: false }
    }

    fn past_limit(&self, token: usize, most: usize, things: &str) -> Mistake {
        let text = format!("That is too large: the limit is {most} {things}.");
        Mistake { is_limit: true, ..self.mistake_at(token, text) }
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let (token, range) = &self.tokens[self.next];
        let found = quoted(&self.text[range.clone()]);
        self.mistake_at(
            self.next,
            match token {
                Token::End => format!("The formula ends too soon: {wanted} must come next."),
                Token::Unknown => {
                    format!(
                        "{found} cannot be used. Write names such as a and b, brackets, and, or, xor and not."
                    )
                }
                _ => format!("There must be {wanted} in place of {found}, or before it."),
            },
        )
    }

    fn take(&mut self, token: &Token) -> bool {
        let is_next = self.tokens[self.next].0 == *token;
        self.next += is_next as usize;
        is_next
    }

    fn take_gate(&mut self, token: &Token) -> Parsed<bool> {
        let is_taken = self.take(token);
        self.gates += is_taken as usize;
        if self.gates > MOST_GATES {
            Err(self.past_limit(self.next - 1, MOST_GATES, "gates"))
        } else {
            Ok(is_taken)
        }
    }

    fn take_name(&mut self) -> Parsed<String> {
        let Token::Name(name) = self.tokens[self.next].0.clone() else {
            return Err(self.unexpected("an input"));
        };
        if name.chars().count() > LONGEST_NAME {
            return Err(self.past_limit(self.next, LONGEST_NAME, "characters in a name"));
        }
        self.next += 1;
        Ok(name)
    }

    fn operand(&mut self) -> Parsed<Formula> {
        let first = self.next;
        if self.take_gate(&Token::Not)? {
            return Ok(Formula::Not(Box::new(self.operand()?)));
        }
        if self.take(&Token::Open) {
            let inner = self.formula()?;
            if self.take(&Token::Close) {
                return Ok(inner);
            }
            return match self.tokens[self.next].0 {
                Token::End | Token::Comma => Err(self.mistake_at(first, "This bracket is never closed.")),
                _ => Err(self.unexpected("“and”, “or” or “xor”")),
            };
        }
        let name = self.take_name()?;
        if self.outputs.iter().any(|output| output.name == name) {
            return Err(
                self.mistake_at(first, "An output cannot be an input too. Write its formula here instead.")
            );
        }
        if !self.inputs.contains(&name) {
            self.inputs.push(name.clone());
        }
        if self.inputs.len() > MOST_INPUTS {
            return Err(self.past_limit(first, MOST_INPUTS, "inputs"));
        }
        Ok(Formula::Input(name))
    }

    /// Operands joined by these operators, of which the first binds least.
    fn joined(&mut self, operators: &[Operator]) -> Parsed<Formula> {
        let [operator, tighter @ ..] = operators else { return self.operand() };
        let mut formula = self.joined(tighter)?;
        while self.take_gate(&Token::Operator(*operator))? {
            formula = Formula::Gate(*operator, Box::new(formula), Box::new(self.joined(tighter)?));
        }
        Ok(formula)
    }

    fn formula(&mut self) -> Parsed<Formula> {
        self.joined(&[Operator::Or, Operator::Xor, Operator::And])
    }

    fn output(&mut self) -> Parsed<Output> {
        let (first, count) = (self.next, self.outputs.len());
        if count == MOST_OUTPUTS {
            return Err(self.past_limit(first, MOST_OUTPUTS, "outputs"));
        }
        let is_named = matches!(self.tokens[first..], [(Token::Name(_), _), (Token::Equals, _), ..]);
        let name = match count {
            _ if is_named => self.take_name()?,
            0 => "out".to_owned(),
            _ => format!("out{}", count + 1),
        };
        self.next += is_named as usize;
        let formula = self.formula()?;
        if self.inputs.contains(&name) || self.outputs.iter().any(|output| output.name == name) {
            let text =
                format!("The name {} is taken. Give this output another, as in x = a or b.", quoted(&name));
            return Err(self.mistake_at(first, text));
        }
        Ok(Output { name, formula })
    }
}

pub fn parse(text: &str) -> Parsed<Vec<Output>> {
    let end = text.char_indices().nth(LONGEST_FORMULA).map(|(end, _)| end);
    let tokens = end.map_or_else(|| tokens(text), |end| vec![(Token::Unknown, end..text.len())]);
    let mut parser = Parser { text, tokens, next: 0, inputs: Vec::new(), outputs: Vec::new(), gates: 0 };
    if end.is_some() {
        return Err(parser.past_limit(0, LONGEST_FORMULA, "characters"));
    }
    if text.trim().is_empty() {
        return Err(parser.mistake_at(0, "Type a formula, such as a and not b."));
    }
    loop {
        let output = parser.output()?;
        parser.outputs.push(output);
        match parser.tokens[parser.next].0 {
            Token::End => return Ok(parser.outputs),
            Token::Close => return Err(parser.mistake_at(parser.next, "This bracket was never opened.")),
            Token::Comma => parser.next += 1,
            _ => return Err(parser.unexpected("“and”, “or” or “xor”")),
        }
    }
}
