/// Something wrong with the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct InputError {
    pub line: u64,
    pub cause: String,
}

impl InputError {
    pub fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    pub fn with_hint(mut self, hint: &str) -> Self {
        self.cause = format!("{}; {hint}", self.cause);
        self
    }
}
